/** SHA-256 (FIPS 180-4). Browsers offer their own only over HTTPS, and many tables have plain HTTP. */

const PRIMES: number[] = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The first 32 bits after the point. */
const fraction = (value: number) => ((value % 1) * 2 ** 32) | 0;

const turn = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));

/** @returns 64 hex digits. */
export function sha256(text: string): string {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const message = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  message.setUint32(padded.length - 4, 8 * bytes.length);
  let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let start = 0; start < padded.length; start += 64) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(start + 4 * index));
    let state = hash;
    for (const [round, prime] of PRIMES.entries()) {
      if (round >= 16) {
        const [x, y] = [words[round - 15], words[round - 2]];
        const mixed =
          (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
        words.push((words[round - 16] + words[round - 7] + mixed) | 0);
      }
      const [a, b, c, d, e, f, g, h] = state;
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + fraction(Math.cbrt(prime)) + words[round];
      state = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    hash = hash.map((word, index) => (word + state[index]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
