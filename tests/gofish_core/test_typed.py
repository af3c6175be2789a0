import pytest

from gofish_core import IllegalMove, Problem, Rank
from gofish_core.text import Words
from gofish_core.text.typed import read_ask
from tests.gofish_core.refusals import refused
from tests.gofish_core.test_text import compiled

NAMES = dict(enumerate(["Coral", "Ann", "Anna", "Jack", "Player 2", "Mary Lou", "小明", "Kim"]))


@pytest.mark.parametrize(
    ("text", "rank", "name"),
    [
        ("do you have any 7s?", "7", None),
        ("Coral, got any kings?", "K", "Coral"),
        ("give me your sevens please coral", "7", "Coral"),
        ("Coral, any 7’s today?", "7", "Coral"),
        ("do you have a 7", "7", None),
        ("a", "A", None),
        ("a coral", "A", "Coral"),
        ("an ace please", "A", None),
        ("do you have a joker", None, None),
        ("7 of hearts, sevens!", "7", None),
        ("k", "K", None),
        ("ki 2", "2", "Kim"),
        ("ann 2", "2", "Ann"),
        ("jack", "J", None),
        ("do you have a jack", "J", None),
        ("Jack, got any 7s?", "7", "Jack"),
        ("do you have a jack, Jack?", "J", "Jack"),
        ("jack coral", "J", "Coral"),
        ("player 2 3", "3", "Player 2"),
        ("2 player 2", "2", "Player 2"),
        ("mary l q", "Q", "Mary Lou"),
        ("小明，７？", "7", "小明"),
        ("@cor", None, "Coral"),
        ("", None, None),
    ],
)
def test_an_ask_is_read_as_people_say_it(text, rank, name):
    typed = read_ask(Words(), text, NAMES)
    assert (typed.rank, NAMES.get(typed.seat)) == (rank and Rank.parse(rank), name)


@pytest.mark.parametrize("text", ["7 8", "7 a", "coral, kings or queens?"])
def test_two_ranks_are_refused(text):
    with refused(Problem.TWO_RANKS, IllegalMove):
        read_ask(Words(), text, NAMES)


@pytest.mark.parametrize("text", ["7 nemo", "7 coral kim", "7 corall", "7 c nemo"])
def test_a_doubtful_name_is_refused(text):
    with refused(Problem.NO_SUCH_NAME, IllegalMove, names=tuple(NAMES.values())):
        read_ask(Words(), text, NAMES)


def test_a_catalogue_adds_its_words_to_the_english_ones(tmp_path):
    folder = tmp_path / "fr" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "gofish.mo").write_bytes(compiled({"King": "Roi", "a an": "un une"}))
    for text in ("un roi", "a king"):
        assert read_ask(Words("fr", str(tmp_path)), text, NAMES) == (Rank.KING, None)
