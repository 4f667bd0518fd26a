"""A small made-up literature: three fields, each with four topics."""

import random

from indexer.paper import Paper

TOPICS = {
    "Neurobiology": [
        ["synaptic vesicles", "neurotransmitter release", "active zone"],
        ["axon guidance", "growth cone", "netrin receptor"],
        ["chemotaxis", "olfactory neurons", "odorant receptor"],
        ["sleep", "circadian rhythm", "lethargus"],
    ],
    "Development": [
        ["vulval induction", "anchor cell", "cell fate"],
        ["asymmetric division", "spindle orientation", "cell polarity"],
        ["germline stem cells", "meiotic entry", "distal tip"],
        ["gastrulation", "apical constriction", "endoderm"],
    ],
    "Ageing": [
        ["insulin signalling", "dauer formation", "daf-2"],
        ["dietary restriction", "autophagy", "nutrient sensing"],
        ["oxidative stress", "mitochondria", "superoxide dismutase"],
        ["protein aggregation", "heat shock", "chaperones"],
    ],
}
SEEDS = {
    "Neurobiology": ["neuron", "nervous system"],
    "Development": ["embryo", "lineage"],
    "Ageing": ["lifespan", "longevity"],
}
SCHEME = 'title = "Topic"\nat_least_one = true\nclusters = true\n\n[categories]\n' + "".join(
    f'"{name}" = {seeds}\n' for name, seeds in SEEDS.items()
)
_TITLES = ["{0} and {1} in the {3}", "A role for {0} in {1}", "Control of {1} by {0}", "{0}: from {2} to {1}"]
_SENTENCES = [
    "Little is known about {0} in the {3}.",
    "We show that {1} depends on {0}.",
    "Without {2}, the {4} is altered.",
    "A screen by RNA interference (RNAi) found regulators of {2}.",
    "These results link {0} to the {3}.",
]


def field_of(id):
    return list(TOPICS)[int(id.rpartition("-")[2]) % 3]


def papers(count=240, start=0):
    for number in range(start, start + count):
        chance, field = random.Random(number), field_of(f"-{number}")
        words = [*chance.sample(TOPICS[field][number // 3 % 4], 3), *chance.sample(SEEDS[field], 2)]
        title = chance.choice(_TITLES).format(*words)
        yield Paper(
            id=f"paper-{number}",
            doi=f"10.5555/sample.{number}",
            pmid=str(90_000_000 + number),
            title=title[0].upper() + title[1:] if not title.startswith("daf") else title,
            abstract=" ".join(sentence.format(*words) for sentence in chance.sample(_SENTENCES, 4)),
            authors=[f"Author{chance.randrange(30)}, A", f"Author{30 + chance.randrange(30)}, B"],
            journal=f"Journal of {field}",
            year=2010 + number % 11,
            origin="json",
        )


def fill(library):
    library.schemes.write_text("topic", SCHEME)
    library.add_records(papers())
    run = library.train()
    assert run.outcome == "promoted", run.errors
    return library
