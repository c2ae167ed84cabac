"""The screens away from the table, in stock widgets. menus.tcss lays them out."""
