"""Finds words that do not fit where they stand."""

# Players' names are in a `bdi`, and may be cut: they can be 24 letters long.
SPILLS = """() => {
  const faults = new Set(), range = document.createRange();
  const top = document.querySelector('dialog') ?? document.querySelector('#app');
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const owner = text.parentElement;
    if (!text.data.trim() || owner.closest('.unseen, bdi:not([lang]), option, code, .invite-link')
      || !owner.checkVisibility({visibilityProperty: true})) continue;
    const fault = (what) => faults.add(`${what}: ${text.data}`);
    const fontSize = parseFloat(getComputedStyle(owner).fontSize);
    // A drawing has its own scale.
    if (fontSize < 9 && !owner.closest('svg')) fault('too small');
    for (const word of text.data.matchAll(/[\\p{L}\\p{M}]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (lines.size > 1) fault('broken in a word');
    }
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    if (words.left < -1 || words.right > innerWidth + 1) fault('off the screen');
    for (let box = owner; box !== top; box = box.parentElement) {
      const {overflowX, overflowY, position} = getComputedStyle(box);
      if (/auto|scroll/.test(overflowX + overflowY)) break;
      const isFrame = box.matches('.button, .catch, .choices button');
      if (overflowX !== 'visible' || isFrame) {
        const {left, right, top, bottom} = box.getBoundingClientRect();
        // A line's box is higher than its letters.
        if (words.left < left - 1 || words.right > right + 1 || words.top < top - fontSize * 0.6
          || words.bottom > bottom + fontSize * 0.6) fault('cut');
      }
      if (position === 'fixed') break;
    }
  }
  const pen = document.createElement('canvas').getContext('2d');
  for (const field of top.querySelectorAll('select, input:placeholder-shown')) {
    if (!field.checkVisibility()) continue;
    const {font, paddingLeft, paddingRight} = getComputedStyle(field);
    const text = field.placeholder ?? field.selectedOptions[0].text;
    pen.font = font;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (pen.measureText(text).width > room + 1) faults.add(`cut: ${text}`);
  }
  return [...faults];
}"""
