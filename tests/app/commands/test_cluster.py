import json
import random
import subprocess
import sys
from collections import Counter

import pytest

from centroid_lab.app.cli import main


@pytest.fixture
def command(capsys, tmp_path):
    """Run `cluster` on a path or on text. Gives its JSON, or its one message of refusal."""

    def run(source, *options):
        if isinstance(source, str | bytes):
            content, source = source, tmp_path / "table.csv"
            source.write_bytes(content if isinstance(content, bytes) else content.encode())
        code = main(["cluster", str(source), "--json", *map(str, options)])
        out, err = capsys.readouterr()
        assert (code, bool(out), err.count("\n")) in [(0, True, 0), (2, False, 1)]
        return err or json.loads(out)

    return run


def sizes(result):
    return sorted(Counter(label for label in result["labels"] if label is not None).values())


def test_penguins_give_the_reference_answer_untouched(command, reference):
    result = command(reference / "penguins.csv", "-k", 3)
    assert result["cost"] == pytest.approx(379.392503)
    assert sizes(result) == [87, 123, 132]
    assert [row for row, label in enumerate(result["labels"]) if label is None] == [3, 271]


def test_faithful_is_given_two_clusters(command, reference):
    result = command(reference / "faithful.csv", "--scale", "none")
    assert (result["k"], sizes(result)) == (2, [100, 172])
    assert result["cost"] == pytest.approx(8901.768721)


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("--method kmeans", 2.794423),
        ("--method kmedians", 9.0),
        ("--method pam --distance manhattan", 9.2),
    ],
)
def test_achieve_gives_the_reference_costs(command, reference, options, cost):
    options = f"-k 3 --scale none --columns arith4,ARITH6 {options}".split()
    assert command(reference / "achieve.csv", *options)["cost"] == pytest.approx(cost)


def test_kmodes_on_soybeans_uses_the_codes_and_not_the_answer(command, reference):
    result = command(reference / "soybean_small.csv", "-k", 4, "--method", "kmodes")
    assert (result["cost"], sizes(result)) == (199, [10, 10, 10, 17])


def test_a_matrix_reaches_its_proven_optimum(command, reference):
    assert command(reference / "pmed" / "pmed1.csv", "--matrix", "-k", 5)["cost"] == 5819


def test_labels_line_up_with_the_rows_around_a_missing_value(command):
    result = command("0,0\n1,\n0,1\n9,9\n9,10\n", "-k", 2)
    low, high = result["labels"][0], result["labels"][-1]
    assert result["labels"] == [low, None, low, high, high]
    assert low != high
    assert any("row 2" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1\n1\n1\n5\n5\n", "-k 3", "only 2 distinct points"),
        ("a,b\n1,2\n3,5\n", "-k 0", "1 or more"),
        ("a,b\n", "", "no rows of data"),
        ("name\nAnn\nBo\nCy\n", "", "no column to cluster"),
        ("1 2\n3 4\n5 6\n7 9\n", "", "choose the separator"),
        ("0,1,1\n9,0,2\n9,5,0\n", "--matrix", "symmetric"),
        ("0,1\n1,0\n", "--matrix --method kmeans", "needs columns"),
        ("a,b\n1,2\n3,5\n", "--kind a", "takes a column"),
    ],
)
def test_bad_input_gives_one_message(command, text, options, message):
    assert message in command(text, *options.split())


def test_results_are_written_but_never_over_the_input(command, tmp_path):
    text = "x,y\n0,0.5\n0,1\n9,9\n9,10\n"
    assert "would overwrite" in command(text, "--output", tmp_path / "table.csv")
    names = {"--output": "out.csv", "--report": "out.html", "--script": "out.py"}
    command(text, "-k", 2, *(f"{option}={tmp_path / name}" for option, name in names.items()))
    assert {path.name for path in tmp_path.iterdir()} == {
        "table.csv",
        "out.data.csv",
        *names.values(),
    }


def test_the_command_reads_standard_input_and_imports_no_page_library():
    code = (
        "import sys; from centroid_lab.app.cli import main; main(['cluster', '-', '-k', '2']);"
        "assert not {'panel', 'bokeh', 'param', 'python_calamine'} & set(sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input="x\n0\n1\n10\n12\n", text=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Centre: x 11." in done.stdout


@pytest.mark.filterwarnings("error")
def test_damaged_files_give_a_result_or_a_message_and_never_a_crash(command, tmp_path):
    clean = "id,name,w,h,risk,ok\n" + "".join(
        f"{i},n{i},{i * 7 % 11}.5,{i * i % 17},{['low', 'high'][i % 2]},{i % 3 % 2}\n"
        for i in range(1, 11)
    )
    scraps = [*',;\t\n\r" .-%$é\0', "", "NA", "1e99", "Total", "1,234", "\n\n", "9" * 30, "٣", "²"]
    options = [
        *("", "--method kmodes", "--distance gower", "--encoding onehot --pca 2", "--matrix"),
        *("--missing mean --outliers trim", "--method kmedians --collinear drop", "--header-row 2"),
    ]
    outputs = [f"--{name}={tmp_path / name}" for name in ("output", "report", "script")]
    dice, outcomes = random.Random(0), Counter()
    for _ in range(150):
        text = clean
        for _ in range(dice.randint(1, 5)):
            at = dice.randrange(len(text) + 1)
            text = text[:at] + dice.choice(scraps) + text[at + dice.choice([0, 1, 3, 200]) :]
        chosen = dice.choice(options).split()
        result = command(
            text, "-k", dice.randint(1, 3), *chosen, *outputs * ("--matrix" not in chosen)
        )
        outcomes[type(result)] += 1
        if isinstance(result, dict):
            assert len(sizes(result)) == result["k"]
        else:
            assert result.split()[1][0] in "“-" or result.split()[1][0].isupper(), result
    assert min(outcomes[dict], outcomes[str]) > 20
