import csv
import io
from collections import Counter

import pytest
from sklearn.metrics import adjusted_rand_score

from centroid_lab.algorithms import distance_matrix
from centroid_lab.algorithms.roles.company import MANAGER, REP, make_company
from centroid_lab.app.state.roles import story
from centroid_lab.app.state.roles.study import (
    APART,
    CONSENSUS,
    ELBOW,
    PROPOSAL,
    STABILITY,
    RoleStudy,
)
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.tables.role_sheets import roles_csv, users_csv


@pytest.fixture
def study():
    return RoleStudy()


def sheet(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def clusters_of(study, fit, job):
    return {fit.labels[row] for row in study.lists_of(job)}


@pytest.mark.parametrize("seed", range(5))
def test_a_company_has_24_jobs_and_86_lists_and_short_ones_in_sales(seed):
    staff = make_company(seed)
    assert staff == make_company(seed) != make_company(seed + 1)
    assert (len(set(staff.jobs)), len(set(staff.roles))) == (24, 86)
    assert all(list(roles) == sorted(roles, key=int) for roles in staff.roles)
    usual = Counter(zip(staff.jobs, staff.roles, strict=True))
    assert usual[REP, ("5",)] >= 20
    assert usual[MANAGER, ("5", "7")] >= 6


def test_the_elbow_is_vague_and_k_20_merges_reps_with_their_managers(study):
    study.change(chapter=ELBOW)
    assert study.elbow.final.best_k is None
    assert clusters_of(study, study.fit, REP) == clusters_of(study, study.fit, MANAGER)
    assert "no clear elbow" in story.narrate(study)
    assert "share one cluster" in story.narrate(study)
    study.change(k=30)
    assert "a cluster each" in story.narrate(study)


def test_keeping_apart_holds_at_every_k_although_boosting_alone_does_not(study):
    study.change(chapter=APART)
    study.mark_sales()
    failing = story.boosting_fails_at(study)
    assert failing
    for k in (2, max(failing), 20, 24):
        study.change(k=k)
        assert not clusters_of(study, study.fit, REP) & clusters_of(study, study.fit, MANAGER)
        plain, boosted, kept = story.attempts(study)
        assert (boosted.together > 0) == (k in failing)
        assert plain.cost <= kept.cost == study.fit.cost
    study.change(k=1)
    assert "could not be separated: [5" in story.narrate(study)


def test_stability_prefers_24_and_the_proposal_recovers_every_job(study):
    study.mark_sales()
    study.change(chapter=STABILITY)
    assert study.stability.final.ks.tolist() == list(range(2, 31))
    assert "so K = 24 is the steadier choice" in story.narrate(study)

    study.change(chapter=CONSENSUS, k=24)
    flips = study.consensus.final.flips
    assert 0 < len(flips) < 15
    assert f"disagree about {len(flips)} of the 86" in story.narrate(study)

    study.change(chapter=PROPOSAL)
    assert "All 24 jobs" in story.narrate(study)
    proposal = study.proposal.final
    users = sheet(users_csv(study.staff, proposal))
    roles = {row["proposed_role"]: row["ids"] for row in sheet(roles_csv(proposal))}
    edits = 0
    for row, held in zip(users, study.staff.roles, strict=True):
        gains, loses = (set(row[name].split("; ")) - {""} for name in ("gains", "loses"))
        proposed = roles[row["proposed_role"]].split("; ")
        assert (set(held) | gains) - loses == set(proposed)
        edits += distance_matrix([held, proposed], "levenshtein")[0, 1]
    assert edits == study.fit.cost
    expected = adjusted_rand_score(study.staff.jobs, [row["proposed_role"] for row in users])
    assert proposal.comparison.agreement == pytest.approx(expected)
    assert expected > 0.9


def test_on_other_seeds_the_story_is_whatever_happened(study):
    study.change(chapter=ELBOW, k=22)
    told = set()
    for seed in range(1, 5):
        study.use_company(seed)
        rep, manager = study.fit.labels[list(story.sales_rows(study))]
        assert ("share one cluster" in story.narrate(study)) == (rep == manager)
        told.add(rep == manager)
    assert told == {True, False}


def test_the_healthcare_roles_reach_no_error_at_18(study, reference):
    study.open_file("h.csv", (reference / "roles_healthcare.csv").read_bytes())
    assert (len(study.staff.users), study.top_k, study.k) == (46, 18, 18)
    costs = study.elbow.final.costs
    assert costs[17] == 0 < costs[16]
    study.change(chapter=PROPOSAL)
    assert "Nothing changes for 46 of 46 users" in story.narrate(study)


@pytest.mark.parametrize("content", [b"ann,5", b"ann,5\nbo,\ncy,0,1"])
def test_a_tiny_file_goes_through_every_chapter(study, content):
    study.open_file("tiny.csv", content)
    for chapter in range(1, 7):
        study.change(chapter=chapter)
        assert story.narrate(study) != story.WORKING


def test_a_refused_file_loses_nothing(study):
    study.mark_sales()
    before = study.save()
    many = "\n".join(f"u{at},{at}" for at in range(5001)).encode()
    with pytest.raises(ValueError, match="5,000 distinct"):
        study.open_file("many.csv", many)
    assert study.save() == before


def test_a_link_brings_back_the_marks_and_a_lesson_file_the_users(study):
    study.use_company(3)
    study.mark_sales()
    study.change(chapter=APART, k=7)
    copy = RoleStudy()
    copy.load(Fields(study.save()))
    assert story.narrate(copy) == story.narrate(study)

    study.open_file("own.csv", b"user,role\n=ann,5\nbo,7\ncy,8")
    study.mark(0, [0])
    study.mark(1, [2])
    assert "ann" not in str(study.save())
    copy.load(Fields(study.save() | study.attachments()))
    assert (copy.staff, copy.groups) == (study.staff, study.groups)
    copy.change(chapter=PROPOSAL)
    assert sheet(users_csv(copy.staff, copy.proposal.final))[0]["user"] == "'=ann"


def test_bad_fields_are_reported_and_the_rest_are_kept(study):
    fields = Fields({"apart": "1~1", "staff": "[1]", "k": "7"})
    study.load(fields)
    assert len(fields.notices) == 2
    assert (study.k, bool(study.apart)) == (7, False)


def test_a_large_file_is_swept_and_its_true_k_is_steady():
    jobs = [range(10 * job, 10 * job + 8) for job in range(4)]
    lines = (f"u{at},{','.join(map(str, jobs[at % 4]))},{100 + at}" for at in range(200))
    study = RoleStudy()
    study.change(max_k=5)
    study.open_file("many.csv", "\n".join(lines).encode())
    study.change(chapter=STABILITY)
    assert story.scores(study)[4] == pytest.approx(1)
    assert story.scores(study)[3] < 0.9


def test_the_figures_in_the_docs_are_those_of_the_default_company():
    study = RoleStudy()
    study.mark_sales()
    study.change(chapter=APART)
    assert [attempt.cost for attempt in story.attempts(study)] == [220, 228, 228]
    assert story.boosting_fails_at(study) == [2, 3, 4, 5, 6]
    study.change(chapter=STABILITY)
    assert "95.7% at K = 20 and 97.9% at K = 24" in story.narrate(study)
    study.change(chapter=CONSENSUS, k=24)
    assert "7 of the 86 lists" in story.narrate(study)
    study.change(chapter=PROPOSAL)
    assert study.proposal.final.comparison.agreement == pytest.approx(0.957, abs=5e-4)
