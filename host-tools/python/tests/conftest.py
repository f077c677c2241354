import os

# The tests must not depend on what this computer has learnt, or on its Ludii.
os.environ["POCKETLUD_LEARNT"] = os.path.join(os.path.dirname(__file__), "nothing")
os.environ.pop("POCKETLUD_LUDII", None)
