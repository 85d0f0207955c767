/**
 * Runs in the page. Gives each element that shows text with its look, which is all that its contrast depends on: its
 * colour and font, and what each element around it paints. One that overlaps anything else that is painted has no look.
 * Text that is hidden, disabled or only for screen readers needs no contrast, and is left out.
 */
export function lookOfEachText(): Map<Element, string | undefined> {
  const all = [...document.querySelectorAll("html, body, body *")];
  const paintOf = (style) => [style.backgroundColor, style.backgroundImage, style.opacity, style.mixBlendMode].join();
  const layers = all
    .filter((element) => element.checkVisibility())
    .map((element) => ({ element, paint: paintOf(getComputedStyle(element)) }))
    .filter(({ paint }) => paint !== "rgba(0, 0, 0, 0),none,1,normal")
    .map(({ element, paint }) => ({ element, paint, box: element.getBoundingClientRect() }));
  const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const encloses = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
  const textsOf = (element) => [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
  function showsText(element) {
    if (!element.matches("input, select, textarea") && textsOf(element).length === 0) return false;
    const { display, clipPath } = getComputedStyle(element);
    return (
      (element.checkVisibility() || display === "contents") &&
      clipPath !== "inset(50%)" &&
      !element.closest(":is(button, input, select, textarea):disabled")
    );
  }
  function linesOf(text) {
    const range = new Range();
    range.selectNode(text);
    return [...range.getClientRects()];
  }

  function lookOf(element) {
    if (!element.checkVisibility()) return undefined;
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    // An icon or a badge within the element matters only where it meets the text.
    const meets = (layer) =>
      element.contains(layer.element)
        ? textsOf(element)
            .flatMap(linesOf)
            .some((line) => overlaps(layer.box, line))
        : overlaps(layer.box, box);
    if (layers.some((layer) => !layer.element.contains(element) && meets(layer))) return undefined;
    const around = layers.filter((layer) => layer.element.contains(element));
    const font = [style.color, style.webkitTextFillColor, style.textShadow, style.fontSize, style.fontWeight];
    return [...font, ...around.map((layer) => `${layer.paint} ${encloses(layer.box, box)}`)].join();
  }
  return new Map(all.filter(showsText).map((element) => [element, lookOf(element)]));
}
