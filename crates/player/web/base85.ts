/**
 * Base85 encoding (four bytes as five characters), for the WebAssembly embedded in a puzzle file. Base64 would make
 * every file 17 KB larger.
 *
 * The standard Base85 alphabets contain `<`, `>` and `&`. This alphabet needs no escaping in a string literal, CDATA, a
 * script element or a template.
 */

const DIGITS = "!#%'()*+,-./0123456789:;=?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz|~";

/** Encodes `bytes` as Base85. A final group of n < 4 bytes is written as n + 1 characters, as in Ascii85. */
export function toBase85(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const value = [0, 1, 2, 3].reduce((sum, index) => sum * 256 + (bytes[at + index] ?? 0), 0);
    for (let place = 0; place < Math.min(5, bytes.length - at + 1); place++)
      text += DIGITS[Math.floor(value / 85 ** (4 - place)) % 85];
  }
  return text;
}

export function fromBase85(text: string): Uint8Array {
  const values = new Uint8Array(128);
  for (let digit = 0; digit < 85; digit++) values[DIGITS.charCodeAt(digit)] = digit;
  const groups = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let at = 0; at < text.length; at += 5) {
    let value = 0;
    // The encoder truncated a short final group, which rounds its value down. Padding with the highest digit
    // compensates.
    for (let next = at; next < at + 5; next++)
      value = value * 85 + (next < text.length ? values[text.charCodeAt(next)]! : 84);
    groups.setUint32((at / 5) * 4, value);
  }
  return new Uint8Array(groups.buffer, 0, Math.floor((text.length * 4) / 5));
}
