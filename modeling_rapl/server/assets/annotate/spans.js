// From a text selection to code point offsets.

// Scripts without spaces have no word boundaries to extend a selection to.
const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}]/u;
const isWordCharacter = (character = "") => /[\p{L}\p{N}\p{M}]/u.test(character) && !UNSPACED_SCRIPT.test(character);
const isInsideWord = (characters, offset) =>
  isWordCharacter(characters[offset - 1]) && isWordCharacter(characters[offset]);

// Returns the selected {start, end} in `container`, without surrounding whitespace, or null.
export function getSelectedSpan(container, characters, extendsToWords) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const countCharactersBefore = (node, offset) => {
    const prefix = new Range();
    prefix.selectNodeContents(container);
    const position = prefix.comparePoint(node, offset);
    if (position !== 0) return position < 0 ? 0 : characters.length;
    prefix.setEnd(node, offset);
    return Array.from(prefix.toString()).length; // Unlike Selection's, Range's toString keeps every "\r".
  };
  let start = countCharactersBefore(range.startContainer, range.startOffset);
  let end = countCharactersBefore(range.endContainer, range.endOffset);
  while (start < end && !characters[start].trim()) start += 1;
  while (start < end && !characters[end - 1].trim()) end -= 1;
  if (start === end) return null;
  while (extendsToWords && isInsideWord(characters, start)) start -= 1;
  while (extendsToWords && isInsideWord(characters, end)) end += 1;
  return { start, end };
}

// Returns the other whole-word occurrences of the text at `span` that overlap none of `occupiedSpans`.
export function findOtherOccurrences(characters, span, occupiedSpans) {
  const pattern = characters.slice(span.start, span.end);
  const isOccupied = new Uint8Array(characters.length);
  for (const { start, end } of [span, ...occupiedSpans]) isOccupied.fill(1, start, end);
  const occurrences = [];
  for (let start = 0, end = pattern.length; end <= characters.length; start += 1, end += 1) {
    const isMatch = pattern.every(
      (character, index) => characters[start + index] === character && !isOccupied[start + index],
    );
    if (!isMatch || isInsideWord(characters, start) || isInsideWord(characters, end)) continue;
    occurrences.push({ start, end });
    isOccupied.fill(1, start, end);
  }
  return occurrences;
}
