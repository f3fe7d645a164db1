"""What a reader would find wrong with a page, as the browser has laid it out."""

_TEXTS = """
const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  const node = walker.currentNode;
  if (node.data.trim() && node.parentElement.checkVisibility()) texts.push(node);
}
function box(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range.getBoundingClientRect();
}
"""
_COLOURS = """
return texts.map((node) => {
  let behind = node.parentElement;
  while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
  return [node.data, getComputedStyle(node.parentElement).color, getComputedStyle(behind).backgroundColor];
});
"""
_CUT_OFF = """
const elided = (node) => getComputedStyle(node.parentElement).textOverflow === "ellipsis";
const edge = (node) => (elided(node) ? node.parentElement.getBoundingClientRect() : box(node)).right;
return texts.filter((node) => edge(node) > document.documentElement.clientWidth).map((node) => node.data);
"""
_MIXED = r"""
return texts.filter((node) => /[\u0590-\u06ff]/.test(node.data)).map((node) =>
  [...node.data].map((letter, i) => [letter, box(node, i, i + 1).left, box(node, i, i + 1).top]));
"""


def _of_texts(page, script):
    return page.evaluate(f"() => {{{_TEXTS}{script}}}")


def _luminance(colour):
    channels = [int(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(",")]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def faint_text(page):
    """Text whose contrast is under WCAG's 4.5:1."""
    faint = []
    for text, *colours in _of_texts(page, _COLOURS):
        dark, light = sorted(map(_luminance, colours))
        if (light + 0.05) / (dark + 0.05) < 4.5:
            faint.append((text, *colours))
    return faint


def cut_off_text(page):
    """Text that runs past the right edge."""
    return _of_texts(page, _CUT_OFF)


def scrambled_text(page):
    """Text with a right-to-left name in which a digit or a Latin letter stands left of something written before it."""
    scrambled, mixed = [], _of_texts(page, _MIXED)
    assert mixed
    for letters in mixed:
        visible = [(letter, x, y) for letter, x, y in letters if letter.isalnum()]
        for place, (letter, x, y) in enumerate(visible):
            if letter.isascii() and any(abs(y - top) < 6 and left > x for _, left, top in visible[:place]):
                scrambled.append("".join(letter for letter, _, _ in letters))
                break
    return scrambled


def left_to_right(locator, words):
    """The `words` of an element that takes one line, in their order on the screen."""
    script = """(element, words) => {
      const node = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
      return words.map((word) => box(node, node.data.indexOf(word), node.data.indexOf(word) + word.length).left);
    }"""
    lefts = locator.evaluate(f"(element, words) => {{{_TEXTS} return ({script})(element, words);}}", words)
    return [word for _, word in sorted(zip(lefts, words, strict=True))]


def split_words(page):
    """Words that a line break cuts in two."""
    script = r"""return texts.flatMap((node) => [...node.data.matchAll(/\w+/g)]
      .filter(({0: word, index}) => box(node, index, index + word.length).top + 4
        < box(node, index + word.length - 1, index + word.length).top)
      .map((word) => word[0]));"""
    return _of_texts(page, script)


def text_size(locator):
    return locator.evaluate("(element) => parseFloat(getComputedStyle(element).fontSize)")
