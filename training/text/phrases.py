"""What figures say: real words, and made-up names and numbers that no dictionary would let through."""

# ruff: noqa: SIM905
import random
import string
from collections import Counter
from collections.abc import Callable

from training.text.alphabet import ALPHABET, plain
from training.text.fonts import LOWERED, NORMAL, RAISED, THIN
from training.text.sheet import chance

GREEK = "αααβββγγδεζηθικκλµνξπρστυφχψωΓΔΔΔΘΛΠΣΦΨΩ"
UNITS = (
    "% % % µm µm μm nm mm cm m µM µM nM mM M µg mg ng g kg ml mL µl µL L l h min s ms d days °C °C Å kDa kb bp Mb "
    "Hz kHz mV pA nA V ppm mmHg mol mmol nmol a.u. AU U IU cells years weeks Gy rpm eV K ° ‰ MΩ Pa OD CFU"
).split()
RESIDUES = "Ala Arg Asn Asp Cys Gln Glu Gly His Ile Leu Lys Met Phe Pro Ser Thr Trp Tyr Val".split()
GREEK_NAMES = (
    "TNF-α TNFα IL-1β IL-1α NF-κB IκBα IFN-γ IFNγ TGF-β1 TGFβ β-actin α-tubulin β-catenin HIF-1α PPARγ ERα γH2AX Aβ42 "
    "α-SMA PKCδ GSK3β PGC-1α eIF2α β-gal ΔΔCt ΔF/F ΔG Δψm 2θ λmax γδ α-helix ω-3 PLCγ IKKβ σ70 Δt"
).split()
# In most sans-serif fonts only the word tells a capital I from an l.
WITH_CAPITAL_I = (
    "CI CI IQR BMI MRI DAPI PI pI IP IB IL IC50 IgG IgM HIV SI MOI ID IU IV II III PI3K ROI MFI IFN IHC".split()
)
ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()
ACCENTS = {"a": "àáâãäå", "c": "ç", "e": "èééê", "i": "íï", "n": "ñ", "o": "óôöø", "u": "úüü", "A": "ÅÄ", "O": "Ö"}


def some(characters: str, low: int, high: int) -> str:
    return "".join(random.choices(characters, k=random.randint(low, high)))


def raised(text: str) -> str:
    return RAISED + text + NORMAL


def lowered(text: str) -> str:
    return LOWERED + text + NORMAL


def number() -> str:
    sign = random.choice("−−-–+") if chance(0.1) else ""
    whole = str(random.randrange(10 ** random.choice((1, 1, 2, 2, 2, 3, 3, 4))))
    if chance(0.55):
        return sign + whole + ("," + some(string.digits, 3, 3) if chance(0.05) else "")
    return sign + ("0" if chance(0.45) else whole[:2]) + random.choice("." * 20 + ",·") + some(string.digits, 1, 3)


def ticks(count: int) -> list[str]:
    """The labels of an axis."""
    if chance(0.1):
        first, minus = random.randint(-8, 3), random.choice("−-")
        form = random.choice(("10" + raised("{}"), "10" + raised("{}"), "1e{:+03d}", "1.0E{:+03d}"))
        return [form.format(first + i).replace("-", minus) for i in range(count)]
    power = random.choice((-3, -2, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 3))
    step = random.choice((1, 1, 2, 2, 5, 5, 3, 4))
    first = random.choice((0, 0, 0, 1, -random.randint(1, count), random.randint(1, 40)))
    form = "{:" + ("," if chance(0.2) else "") + f".{max(0, -power) + chance(0.08)}f}}" + ("%" if chance(0.05) else "")
    minus, point = random.choice("−-–"), random.choice("." * 20 + ",·")
    return [form.format((first + i) * step * 10.0**power).replace("-", minus).replace(".", point) for i in range(count)]


def spacing() -> str:
    """What may stand between a number and its unit, or beside a sign."""
    return random.choice(("", "", " ", " ", " ", THIN))


def unit() -> str:
    first, second = random.choices(UNITS, k=2)
    return random.choice(
        (first, first, first, f"{first}/{second}", f"{first} {second}{raised('−' + some('112', 1, 1))}")
    )


def quantity() -> str:
    amount = str(random.choice((0, 1, 2, 4, 5, 6, 10, 12, 20, 24, 25, 48, 50, 72, 100, 200, 500)))
    return (amount if chance(0.6) else number()) + spacing() + (random.choice(UNITS[:30]) if chance(0.7) else unit())


def gene() -> str:
    if chance(0.05):
        return random.choice(GREEK_NAMES)
    if chance(0.05):
        return random.choice(WITH_CAPITAL_I)
    if chance(0.04):
        return random.choice(RESIDUES) + str(random.randint(1, 999))
    capitals, letters = string.ascii_uppercase, string.ascii_lowercase
    name = random.choice(
        (some(capitals, 2, 5), some(capitals, 1, 4), some(capitals, 1, 1) + some(letters, 1, 3), some(letters, 3, 4))
    )
    if chance(0.6):
        name += ("-" if chance(0.25) else "") + str(random.randrange(1, 10 ** random.choice((1, 1, 1, 2, 3))))
        name += some(string.ascii_letters, 1, 1) if chance(0.25) else ""
    if chance(0.2):
        return random.choice((name + "{}", name + "-{}", "{}-" + name, "{}" + name)).format(random.choice(GREEK))
    if chance(0.15):
        return random.choice(("p", "p-", "si", "sh", "m", "h", "anti-", "miR-", "5′-", "Δ")) + name
    if chance(0.1):
        return name + random.choice((raised, lowered))(
            random.choice(("+", "−/−", "+/+", "2+", "fl/fl", "WT", "2", "50"))
        )
    return name


def sequence(low: int = 6, high: int = 22) -> str:
    return some(
        random.choice(("ACGT", "ACGT", "ACGU", "acgt", "ACDEFGHIKLMNPQRSTVWY", "ACDEFGHIKLMNPQRSTVWY-")), low, high
    )


def statistic() -> str:
    name = random.choice(("p", "P", "n", "N", "r", "R" + raised("2"), "*p", "**P", "t", "χ" + raised("2"), gene()))
    relation, space = random.choice("====<<<>≤≥≈"), spacing()
    value = number() if chance(0.6) else random.choice(("0.05", "0.01", "0.001", "0.0001", str(random.randint(3, 30))))
    return random.choice(
        (
            space.join((name, relation, value)),
            f"({space.join((name, relation, value))})",
            space.join((number(), "±", number())),
            space.join((number(), "×", "10" + raised(str(random.randint(-9, 9))))),
            f"{number()} ({number()}{random.choice(('–', '-', ', ', ' to '))}{number()})",
            f"{number()} [{number()}, {number()}]",
            f"{number()}{random.choice('–-/:')}{number()}",
            random.choice("<>≤≥~$") + space + number(),
            random.choice(("{}/{}", "-/{}", "{}/-", "{}×", "×{}", "{}°", "#{}", "${:,}", "{}+")).format(
                *random.choices(range(10 ** random.choice((1, 2, 2, 2, 6))), k=2)
            ),
            f"{number()} ({number()}%)",
            random.choice(("{} (95% CI)", "{} [95% CI]", "95% CI {1}", "{}, 95%CI")).format(
                random.choice(("OR", "HR", "RR", "Mean", "ratio")), number()
            ),
        )
    )


def formula() -> str:
    if chance(0.5):
        atoms = random.choices("C H H O O N OH CH NH Cl Na Ca S P CO R Me".split(), k=random.randint(1, 3))
        return "".join(atom + (lowered(some("22334456", 1, 1)) if chance(0.45) else "") for atom in atoms)
    index = random.choice(("0", "1", "2", "10", "max", "600", some(string.ascii_letters, 1, 3)))
    return random.choice(("log", "Log", "IC", "OD", *random.choices(string.ascii_letters + GREEK, k=8))) + lowered(
        index
    )


def letter() -> str:
    character = random.choice(string.ascii_letters + "ABCDEFabcdef" * 3) if chance(0.9) else random.choice(GREEK)
    roman = random.choice((str, str.lower))(random.choice(ROMAN))
    return random.choice(("{}",) * 9 + ("({})", "({})", "{})", "{}.", "{}′")).format(
        roman if chance(0.12) else character
    )


class Phrases:
    def __init__(self, prose: list[str]) -> None:
        self.running = [word for text in prose for word in text.split() if len(word) < 20 and plain(word)]
        counts = Counter(word.strip(".,;:()") for word in self.running)
        # Damping the counts lets rare words be seen.
        self.words = [word for word, count in counts.items() if word for _ in range(round(count**0.5))]
        self.kinds: dict[Callable[[], str], float] = {
            self.word: 24,
            self.quotation: 22,
            self.title: 10,
            gene: 15,
            lambda: f"{gene()}{random.choice((' ', '/', ' + ', '+', '_', '-', ':', ', '))}{gene()}": 4,
            lambda: f"{self.word()} {random.choice((number, gene, letter))()}": 5,
            quantity: 7,
            lambda: f"{random.choice((gene, self.word))()}{spacing()}{random.choice(ROMAN[:4])}": 1,
            lambda: f"{some(string.ascii_uppercase, 1, 1)}. {self.word().lower()}": 1.5,
            lambda: " ".join(ticks(random.randint(2, 5))): 3,
            lambda: (
                random.choice((gene, number, self.word))() + random.choice((*"**†‡;,:", "**", *map(raised, "*a†‡")))
            ): 3.5,
            lambda: (
                some(string.ascii_uppercase, 1, 3) + random.choice(("", "0", "00", "_")) + some(string.digits, 2, 6)
            ): 2,
            number: 4,
            statistic: 8,
            formula: 6,
            letter: 4,
            sequence: 1,
            lambda: some(ALPHABET[1:], 1, 2).join((some(string.ascii_letters, 0, 3), some(string.digits, 1, 2))): 3,
        }

    def word(self) -> str:
        word = random.choice(self.words)
        if chance(0.02):
            return "".join(random.choice(ACCENTS[c]) if c in ACCENTS and chance(0.4) else c for c in word)
        if not word.isascii():
            return word
        return random.choices((word, word[0].upper() + word[1:], word.upper()), (5, 5, 1))[0]

    def quotation(self) -> str:
        start = random.randrange(len(self.running) - 4)
        return " ".join(self.running[start : start + random.randint(2, 3)])

    def title(self) -> str:
        words = self.word() + (" " + random.choice(self.words) if chance(0.5) else "")
        return words + random.choice((" ({})", " ({})", " ({})", " [{}]", ", {}", "")).format(unit())

    def any(self) -> str:
        return random.choices(list(self.kinds), list(self.kinds.values()))[0]()

    def short(self, most: int) -> str:
        return next(text for text in iter(self.any, None) if len(text) <= most)
