"""What a TA does and sees in a browser's tab."""


def go_on(tab, key):
    with tab.expect_navigation():
        tab.keyboard.press(key)


def press(tab, button):
    with tab.expect_navigation():
        tab.click(button)


def give(tab, ticks="", points=None, comment=None):
    """Save a mark in the queue. `ticks` are the keys of rubric items."""
    for key in ticks:
        tab.keyboard.press(key)
    _type(tab, "#mark", points, comment)
    press(tab, "#mark [value=mark]")


def give_one(tab, part, points=None, comment=None, ticks=()):
    """Save a mark on a student's page."""
    if not tab.is_visible(f"#{part} [name=points]"):
        tab.click(f"#{part} .opener")
    for item in ticks:
        tab.check(f"#{part} [value={item}]")
    _type(tab, f"#{part}", points, comment)
    press(tab, f"#{part} [value=mark]")


def _type(tab, within, points, comment):
    for name, text in (("points", points), ("comment", comment)):
        if text is not None:
            tab.fill(f"{within} [name={name}]", text)


def members(tab):
    return [text.strip() for text in tab.locator(".member").all_inner_texts()]


def form_of(tab, within="#mark"):
    """The ticks, the points and the comment that a save would send."""
    ticks = [box.get_attribute("value") for box in tab.locator(f"{within} :checked").all()]
    return ticks, *(tab.input_value(f"{within} [name={name}]") for name in ("points", "comment"))
