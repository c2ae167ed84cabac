"""The game runner, which makes and saves each move, and the parts that the runner is built from."""
