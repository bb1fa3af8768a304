"""The kinds of question and the stories, as a result that can be printed."""

from exactreg.exercises.kinds import KINDS
from exactreg.exercises.stories import STORIES
from exactreg.result import Result


class Kinds(Result):
    kinds = KINDS
    stories = STORIES
