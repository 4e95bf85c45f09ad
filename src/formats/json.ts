const DEEPEST = 32;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\,[]{}',
  (mark) => mark.charCodeAt(0),
);

/** Parsing takes fifty times the text's size if that is all brackets, so they are counted first. */
function isModest(text: string, mostValues: number): boolean {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= DEEPEST && values <= mostValues; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) inString = !inString;
    else if (inString) at += Number(code === BACKSLASH);
    else if (code === OPEN_LIST || code === OPEN_OBJECT) depth++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA) values++;
  }
  return depth <= DEEPEST && values <= mostValues;
}

/** The value of a stored text. Undefined if it is not JSON, or holds far more than any of our formats does. */
export function parseJson(text: string, mostValues = 10_000): unknown {
  try {
    return isModest(text, mostValues) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
