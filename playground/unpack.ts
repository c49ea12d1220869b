// Runs a script that build-playground.js has deflated. The page's Content-Security-Policy lists the hash of each such script.

import { inflateSync } from 'fflate';

/** The deflated script. Every four bytes are five digits in base 85, whose characters run from '(' to '|', with '~' for '\'. */
declare const PACKED_SCRIPT: string;

const digits = PACKED_SCRIPT.replaceAll('~', '\\');
const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
for (let word = 0; 5 * word < digits.length; word++) {
  let value = 0;
  for (let digit = 0; digit < 5; digit++) value = 85 * value + digits.charCodeAt(5 * word + digit) - 40;
  words.setUint32(4 * word, value);
}
const text = new TextDecoder().decode(inflateSync(new Uint8Array(words.buffer)));
document.head.appendChild(Object.assign(document.createElement('script'), { text })).remove();
