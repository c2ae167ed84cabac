"""The game runner, which makes and saves each move, and the parts that it is built from."""
