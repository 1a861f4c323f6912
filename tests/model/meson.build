# The tests of the window's objects that need no display. They belong to the suite 'model'.
