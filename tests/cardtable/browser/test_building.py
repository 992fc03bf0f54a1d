"""Tables of one's own: built on the page, exported and imported."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SCRIPTED = b"""<GameState>
  <Deck><Card>
    <Guid>00000000-0000-4000-8000-0000000000c1</Guid>
    <Frontface><![CDATA[<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 100"
      onload="console.log('ran')"><script>console.log('ran')</script>
      <rect id="intruder" width="70" height="100"/></svg>]]></Frontface>
    <Attributes>
      <StringAttribute><Name>name</Name><Value>&lt;i id="intruder"&gt;</Value></StringAttribute>
    </Attributes>
    <Geometry><FrontFacing>true</FrontFacing></Geometry>
  </Card></Deck>
  <Board><Slot>
    <Guid>00000000-0000-4000-8000-0000000000b1</Guid><Name>Altar</Name><Hidden>false</Hidden>
    <Cards><Guid>00000000-0000-4000-8000-0000000000c1</Guid></Cards>
  </Slot></Board>
</GameState>"""


def contents(xml: bytes):
    """All that a file says, but for its Guids, its version and the order of its items."""

    def outline(node):
        children = sorted(outline(child) for child in node if child.tag != "Version")
        return node.tag, GUID.sub("", (node.text or "").strip()), children

    return outline(ElementTree.fromstring(xml))


def test_a_table_built_on_the_page_is_exported_and_imported_whole(arrive):
    ada = arrive("Ada")
    bob = arrive("Bob", ada.create("empty"))
    ada.press("New slot")
    ada.dialog.get_by_label("Name").fill("Vault & <co>")
    ada.dialog.get_by_label("Hidden").check()
    ada.confirm("Save")
    ada.press("New card")
    ada.dialog.get_by_label("Name").fill("Dragon 🐉")
    ada.dialog.get_by_label("Copies").fill("2")
    ada.confirm("Add")

    ada.tap(ada.top_of("Vault & <co>"))
    ada.use("Details")
    ada.confirm("Add an attribute")
    ada.dialog.get_by_role("textbox", name="Attribute").last.fill("power")
    ada.dialog.get_by_role("textbox", name="Value").last.fill("9")
    ada.confirm("Save")
    bob.expect_count("Vault & <co>", 2)
    expect(bob.on_felt).to_have_count(0)
    ada.use("Edit")
    ada.dialog.get_by_label("Bob").select_option("May look")
    ada.confirm("Save")
    expect(bob.on_felt).to_have_accessible_name("Dragon 🐉, Vault & <co>")

    ada.use("Draw")
    expect(ada.hand).to_have_count(1)
    ada.add_counter("Gold", private=True)
    bob.add_counter("Life")
    expect(bob.page.locator("#counter-list")).not_to_contain_text("Gold")
    saved = ada.export(bob)
    assert b"<IntAttribute>" in saved
    assert b"<Name>power</Name>" in saved

    eva = arrive("Eva")
    eva.import_table(saved)
    eva.press("Play as Ada")
    expect(eva.hand).to_have_accessible_name("Dragon 🐉")
    expect(eva.page.get_by_role("spinbutton", name="Gold")).to_have_value("0")
    assert contents(eva.export()) == contents(saved)


def test_a_script_in_a_cards_svg_does_not_run_even_with_no_policy(arrive):
    ada = arrive("Ada", bypass_csp=True)
    said = []
    ada.page.on("console", lambda message: said.append(message.text))
    ada.import_table(SCRIPTED)
    ada.tap(ada.top_of("Altar"))
    ada.use("Details")

    for face in (ada.on_felt.locator("img"), ada.dialog.locator("img")):
        expect(face).to_have_js_property("complete", True)
        assert face.evaluate("image => image.naturalWidth") > 0
    expect(ada.page.locator("#intruder")).to_have_count(0)
    assert "ran" not in said


def test_a_faulty_file_is_refused_beside_its_field_with_its_line(arrive):
    ada = arrive("Ada")
    ada.page.expected_errors.append("400")
    ada.import_table(b"<GameState>\n<Deck>\n</GameState>")
    expect(ada.page.locator("#table-file-error")).to_contain_text("3")


def test_the_table_and_a_player_are_renamed_and_an_export_is_declined(arrive):
    ada = arrive("Ada")
    bob = arrive("Bob", ada.create())
    ada.press("Set up")
    ada.dialog.get_by_label("Name of the table").fill("Friday & co")
    ada.dialog.get_by_label("Your name at this table").fill("The bank")
    ada.confirm("Save")
    expect(bob.page).to_have_title("Friday & co · Card table · Playhall")
    expect(bob.rival("The bank")).to_be_visible()

    ada.press("Set up")
    ada.confirm("Export")
    expect(ada.notices).to_contain_text("waits for Bob")
    bob.press("Decline")
    expect(ada.toasts).to_contain_text("The export was called off")
    for player in (ada, bob):
        expect(player.notices).to_be_empty()


def test_a_card_gets_its_face_from_a_file_and_then_it_and_its_slot_are_removed(arrive):
    face = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 10"><title>Lighthouse</title></svg>'
    )
    ada = arrive("Ada")
    ada.create("empty")
    ada.press("New slot")
    ada.dialog.get_by_label("Name").fill("Shelf")
    ada.confirm("Save")
    ada.press("New card")
    ada.dialog.get_by_label("Name").fill("Beacon")
    ada.dialog.get_by_text("Use your own pictures").click()
    file = {"name": "face.svg", "mimeType": "image/svg+xml", "buffer": face.encode()}
    ada.dialog.get_by_label("Front, as SVG").set_input_files(file)
    ada.confirm("Add")
    expect(ada.on_felt.locator("img")).to_have_attribute("src", re.compile("Lighthouse"))

    ada.tap(ada.top_of("Shelf"))
    ada.use("Details")
    ada.confirm("Remove the card")
    ada.confirm("Remove")
    ada.expect_count("Shelf", 0)
    ada.use("Edit")
    ada.confirm("Remove")
    expect(ada.label("Shelf")).to_have_count(0)
