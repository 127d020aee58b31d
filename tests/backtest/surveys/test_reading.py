import json

import pytest

from folkmoot import InputError, forecast_survey

QUESTION = "Do you cycle?"
CASE = {"question": QUESTION, "options": ["Yes", "No"], "segments": ["all", "gender=Women"]}
SEGMENTS = {
    "all": {"n": 40, "shares": [0.25, 0.75]},
    "gender=Women": {"n": 20, "shares": [0.1, 0.9]},
}
SEGMENTS["gender=Men"] = {"n": 20, "shares": [0.4, 0.6]}
PEOPLE = ["Women,Yes"] * 2 + ["Women,No"] * 18 + ["Men,Yes"] * 8 + ["Men,No"] * 12
TABLES = {
    "a row for each figure": """Question,Variable,Group,Answer,Percent,Base
Do you cycle?,,Total,Yes,25,40
Do you cycle?,,Total,No,75,40
Do you cycle?,gender,Women,Yes,10,20
Do you cycle?,gender,Women,No,90,20
Do you cycle?,gender,Men,Yes,40,20
Do you cycle?,gender,Men,No,60,20""",
    "counts": """题目;群体;选项;人数
Do you cycle?;总体;Yes;10
;;No;30
;Women;Yes;2
;;No;18
;Men;Yes;8
;;No;12""",
    "a row for each option": """Town poll, spring

Question,Response,Total,Women,Men,Asked as
Do you cycle?,Base,40,20,20,
,Yes,25%,10%,40%,weekly
,No,75%,90%,60%,
,Total,100%,100%,100%,""",
    "a row for each segment": """question\tsegment\tn\tYes\tNo\tGood
Do you cycle?\tAll adults\t40\t0,25\t0,75\t
Do you cycle?\tWomen\t20\t0,1\t0,9\t
Do you cycle?\tMen\t20\t0,4\t0,6\t""",
    "a row for each person": "\n".join(
        ["Timestamp,Gender,Do you cycle?", *(f"{at},{each}" for at, each in enumerate(PEOPLE))]
    ),
}


def taught(tmp_path, text):
    (tmp_path / "polls.csv").write_text(text, "utf-8-sig", newline="\r\n")
    return forecast_survey([CASE], history=tmp_path / "polls.csv")[0].segments


@pytest.mark.parametrize("shape", TABLES)
def test_every_shape_of_table_teaches_the_same(tmp_path, shape):
    clean = taught(tmp_path, json.dumps(CASE | {"segments": SEGMENTS}))

    assert clean["gender=Women"][0] < clean["all"][0] < 0.35
    for name, shares in taught(tmp_path, TABLES[shape]).items():
        assert shares == pytest.approx(clean[name], abs=1e-3)


def test_a_persons_weight_counts(tmp_path):
    rows = [f"{each},{9 if each.endswith('Yes') else 1}" for each in PEOPLE]
    assert taught(tmp_path, "\n".join(["Gender,Do you cycle?,Weight", *rows]))["all"][0] > 0.65


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "holds no poll"),
        ("a,b\n1,2", "question,segment,option,share"),
        ("question,option,share\nWhy?,Cost,70%\nWhy?,Time,80%", "line 2: the shares add up to 1.5"),
        ("question,option,share\nWhy?,Cost,70%\nWhy?,Cost,30%", "line 3: .* second figure"),
        ("question,option,share\nWhy?,Cost,lots\nWhy?,Time,30%", "line 2: .* not a number"),
        ("question,option,share,origin\nWhy?,Cost,1,simulated", "polls of real people"),
        (json.dumps(CASE), "not an object"),
    ],
)
def test_a_bad_history_is_refused_with_its_line(tmp_path, text, named):
    with pytest.raises(InputError, match=named):
        taught(tmp_path, text)
