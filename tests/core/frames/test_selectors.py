import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from podlife_kit.core.frames.selectors import selections
from podlife_kit.core.kube.schema import Requirement, selector_terms

KEYS, VALUES = st.sampled_from(["app", "tier", "a.io/team"]), st.sampled_from(["x", "y", ""])
OPERATORS = st.sampled_from(["In", "NotIn", "Exists", "DoesNotExist"])
REQUIREMENTS = st.builds(Requirement, key=KEYS, operator=OPERATORS, values=st.lists(VALUES, min_size=1, max_size=2))
LABELS = st.dictionaries(KEYS, VALUES)
SELECTORS = st.fixed_dictionaries({"matchLabels": LABELS, "matchExpressions": st.lists(REQUIREMENTS, max_size=2)})
TERMS = pl.List(pl.String)


def selects(selector, labels):
    def is_met(one):
        is_in = labels.get(one.key) in one.values
        return {"In": is_in, "NotIn": not is_in, "Exists": one.key in labels}.get(one.operator, one.key not in labels)

    return selector["matchLabels"].items() <= labels.items() and all(map(is_met, selector["matchExpressions"]))


@given(
    st.lists(SELECTORS, min_size=4, max_size=8),
    st.lists(LABELS, min_size=4, max_size=8),
)
def test_it_agrees_with_trying_each_selector_on_each_pod(selectors, pods):
    left = pl.DataFrame({"selector": [selector_terms(one) for one in selectors]}, {"selector": TERMS})
    right = pl.DataFrame({"labels": [sorted(map("=".join, one.items())) for one in pods]}, {"labels": TERMS})
    left, right = (
        frame.with_row_index(name).with_columns(namespace=pl.lit("shop")) for frame, name in ((left, "s"), (right, "p"))
    )
    expected = [(s, p) for s, one in enumerate(selectors) for p, labels in enumerate(pods) if selects(one, labels)]
    assert sorted(selections(left, right).select("s", "p").rows()) == expected
