import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import PHONE

MATRIX = "Distance matrix"
WRONG = ("recieve", "becuase", "seperate", "freind", "wierd")


def pair_card(lab):
    return lab.frame.locator(".anything-pair")


def upload(lab, text):
    file = {"name": "towns.csv", "mimeType": "text/csv", "buffer": text.encode()}
    lab.frame.get_by_label("Open a matrix").set_input_files(file)


def test_a_learner_clusters_words_looks_into_a_pair_and_edits_it(home, visit):
    lab = visit(home, "lesson=anything")
    for word in WRONG:
        lab.press(word)
    expect(lab.status).to_contain_text("5 medoids placed")
    lab.step()
    expect(lab.frame.locator(".heat-block")).to_have_count(5)
    assert set(lab.source("points")["label"]) == set(range(5))
    lab.step()
    expect(lab.status).to_contain_text("Swapped medoid")
    lab.press("Run to end")
    expect(lab.status).to_contain_text("Converged")
    heads = lab.frame.locator(".anything-head")
    expect(heads).to_contain_text(["receive", "because", "separate", "friend", "weird"])
    expect(lab.frame.get_by_text("Elbow at K = 5")).to_be_visible()

    lab.button("recieve").hover()
    expect(pair_card(lab)).to_contain_text("recieve and receive")
    expect(pair_card(lab)).to_contain_text("Distance 2")
    lab.page.mouse.move(*lab.spot(0.99, 0.01, MATRIX))
    expect(pair_card(lab).locator("h2")).to_contain_text("receive and w")

    lab.click_plot((1.5 / 36, 0.5 / 36), plot=MATRIX)
    box = pair_card(lab).get_by_role("spinbutton")
    box.fill("20")
    box.press("Enter")
    expect(lab.status).to_contain_text("With that distance at 20")
    expect(pair_card(lab)).to_contain_text("edited; was 1")
    before = heads.all_inner_texts()
    lab.reload()
    assert heads.all_inner_texts() == before
    expect(pair_card(lab)).to_contain_text("edited; was 1")


def test_own_items_stay_text_and_refused_input_is_kept(served, visit):
    lab = visit(served, "lesson=anything")
    lab.press("Type or paste")
    text = "<img src=x>: <b>, a\nsoup: a, b\nstew: a, b, c\ncake: x, y"
    typed = lab.frame.get_by_role("textbox")
    typed.fill(text)
    lab.frame.get_by_label("Distance", exact=True).select_option(label="Angle (cosine)")
    lab.press("Use these items")
    expect(lab.alert).to_contain_text("Line 3 has 3 values")
    expect(typed).to_have_value(text)
    lab.frame.get_by_label("Distance", exact=True).select_option(label="Overlap of sets (Jaccard)")
    lab.press("Use these items")
    lab.press("<img src=x>")
    expect(pair_card(lab)).to_contain_text("1 shared, of 3 in all")
    expect(pair_card(lab)).to_contain_text("<b>")
    expect(lab.frame.locator(".anything img")).to_have_count(0)

    lab.press("Matrix")
    upload(lab, ",Ely,Rye\nEly,0,3\nRye,4,0")
    expect(lab.alert).to_contain_text("Row Ely, column Rye")
    expect(lab.status).to_contain_text("1 medoid placed")
    upload(lab, ",Ely,Rye,Ayr\nEly,0,3,9\nRye,3,0,8\nAyr,9,8,0")
    lab.press("Show the best K = 2")
    expect(lab.status).to_contain_text("the error is 3")


def test_two_thousand_items_are_one_image_and_can_be_searched(served, visit):
    random = np.random.RandomState(0)
    sets = [f"s{at}: {', '.join(map(str, random.choice(60, 8)))}" for at in range(2000)]
    lab = visit(served, "lesson=anything", permissions=["clipboard-write"])
    lab.press("Type or paste")
    lab.frame.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(sets))
    lab.frame.get_by_role("textbox").press("ControlOrMeta+A")
    lab.page.keyboard.press("ControlOrMeta+V")
    lab.frame.get_by_label("Distance", exact=True).select_option(label="Overlap of sets (Jaccard)")
    lab.press("Use these items")
    expect(lab.frame.get_by_text("and 1,760 more")).to_be_visible()
    search = lab.frame.get_by_label("Find items")
    search.fill("s1999")
    search.press("Enter")
    lab.press("s1999").step()
    expect(lab.status).to_contain_text("Each item joined")
    images = "name => Bokeh.documents.at(-1).get_model_by_name(name).data.image.length"
    assert lab.frame.evaluate(images, MATRIX) == 1


def test_the_keyboard_keeps_its_place_while_the_lists_regroup(served, visit):
    lab = visit(served, "lesson=anything")
    lab.button("recieve").focus()
    for key in ("Enter", "Tab", "Enter", "ArrowRight"):
        lab.page.keyboard.press(key)
        lab.settle()
    expect(lab.frame.locator(".anything-head")).to_contain_text(["recieve", "becuase"])
    expect(lab.frame.locator(".anything-head").last.get_by_role("button")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(lab.frame.locator(".anything-head")).to_have_count(1)
    expect(lab.frame.locator(".anything-item:focus")).to_have_text("becuase")


def test_a_finger_or_the_keyboard_is_enough(served, visit):
    lab = visit(served, "lesson=anything&data=recipes", **PHONE)
    lab.button("dal").tap()
    lab.button("pancakes").focus()
    lab.page.keyboard.press("Enter")
    expect(lab.status).to_contain_text("2 medoids placed")
    lab.page.touchscreen.tap(*lab.spot(4.5 / 28, 3.5 / 28, MATRIX))
    expect(pair_card(lab)).to_contain_text("dal and guacamole")
    expect(pair_card(lab)).to_contain_text("1 shared, of 10 in all")
    lab.frame.locator(".anything-tag", has_text="dal").tap()
    expect(lab.status).to_contain_text("1 medoid placed")
    assert lab.frame.evaluate("document.documentElement.scrollWidth") <= 390
