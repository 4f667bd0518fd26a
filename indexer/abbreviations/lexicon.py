"""What the recogniser knows of English before it learns: kinds of word, and the symbols that words stand for."""

# Words are told apart by their first eight letters. Kind 0 is any other word.
KINDS = (
    "",
    "the a an",
    "of",
    "and or plus",
    "in for to on with by from at",
    "as into between among during after before via through within without against than versus vs under upon including "
    "using such both either whether while whereas but not also only then thus however when where",
    "is are was were be been being has have had can could may might will would do does did we it they that which who",
    "this these those its their our each all any some other several many most more no same various",
    "termed called named designated known denoted referred namely encoding encodes encode",
    "show shows showed shown found identified used use investigated examined studied measured determined compared "
    "report reports describe described suggest revealed observed performed include includes included contains "
    "received underwent evaluated assessed analyzed developed cloned isolated express expressing causes requires",
    "novel new putative recent different specific important potent classical conventional purified "
    "increased decreased elevated significant",
    "human mouse murine rat bovine porcine yeast drosophila mammalian chicken rabbit recombinant",
    "gene genes cdna cdnas mrna locus family group groups patients levels level activity expression method assay test "
    "model study system technique",
    "protein proteins factor factors receptor receptors domain domains complex enzyme subunit cell cells acid",
    "type class form isoform member",
    "one two three four five six seven eight nine i ii iii iv v vi vii viii ix second third fourth fifth sixth",
    "alpha beta gamma delta epsilon kappa mu",
)
FUNCTION_KINDS = (1, 2, 3, 4)  # A short form may pass over these.
CLAUSE_KINDS = (5, 6, 7, 8, 9)  # These seldom stand inside a name.

ENDINGS = ("s", "ed", "ing", "ly", "al", "ic", "ive", "ion", "ase", "in")

# The letter or digit that a word can give to a short form, besides its own: three-dimensional (3D).
SYMBOLS = {
    "1": "one i first",
    "2": "two ii second",
    "3": "three iii third",
    "4": "four iv fourth",
    "5": "five v fifth",
    "6": "six vi sixth",
    "7": "seven vii seventh",
    "8": "eight viii eighth",
    "9": "nine ix ninth",
    "i": "1 current",
    "n": "sodium",
    "k": "potassium",
    "f": "iron",
    "p": "lead",
    "h": "mercury",
    "a": "silver gold",
    "x": "cross trans exchange exchanger",
}

GREEK_NAMES = "alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|omega"
