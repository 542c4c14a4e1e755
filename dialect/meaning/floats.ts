// The parts of C's float arithmetic and printing that JavaScript lacks, computed exactly with integers.
import { DOUBLE_BITS } from "./float-bits.ts";
import type { FloatFormat } from "./scalar-types.ts";

/** A finite number as `mantissa * 2 ** exponent`. */
function decompose(value: number): { mantissa: bigint; exponent: number } {
  const bits = DOUBLE_BITS.toBits(value);
  const biased = Number((bits >> 52n) & 0x7ffn);
  const magnitude = (bits & ((1n << 52n) - 1n)) | (biased ? 1n << 52n : 0n);
  return { mantissa: bits >> 63n ? -magnitude : magnitude, exponent: Math.max(biased, 1) - 1075 };
}

/** The quotient of two positive integers, with ties going to the even one. */
function divideRounded(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twice = 2n * (numerator - quotient * denominator);
  return twice > denominator || (twice === denominator && quotient & 1n) ? quotient + 1n : quotient;
}

export function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** `a * b + c` with one rounding, to a float of that format. */
export function fusedMultiplyAdd(a: number, b: number, c: number, { digits, leastExponent }: FloatFormat): number {
  if (!Number.isFinite(a) || !Number.isFinite(b) || a === 0 || b === 0) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [x, y, z] = [a, b, c].map(decompose);
  const low = Math.min(x.exponent + y.exponent, z.exponent);
  const sum =
    ((x.mantissa * y.mantissa) << BigInt(x.exponent + y.exponent - low)) + (z.mantissa << BigInt(z.exponent - low));
  const magnitude = sum < 0n ? -sum : sum;
  const dropped = Math.max(magnitude.toString(2).length - digits, leastExponent - low, 0);
  return Number(divideRounded(magnitude, 1n << BigInt(dropped))) * 2 ** (low + dropped) * (sum < 0n ? -1 : 1);
}

/** The error function, from its Taylor series in fixed point. */
export function erf(value: number): number {
  const TWO_OVER_ROOT_PI = 11283791670955125738961589031215451716881n; // times 10^40
  if (Number.isNaN(value) || Math.abs(value) > 6) return Math.sign(value);
  if (Math.abs(value) < 1e-20) return value * 1.1283791670955126;
  const SCALE = 256;
  const { mantissa, exponent } = decompose(Math.abs(value));
  const x = mantissa << BigInt(exponent + SCALE);
  const square = (x * x) >> BigInt(SCALE);
  let sum = 0n;
  for (let n = 0n, term = x; term > 0n; n++, term = ((term * square) >> BigInt(SCALE)) / n) {
    sum += (n & 1n ? -term : term) / (2n * n + 1n);
  }
  return Math.sign(value) * Number((sum * TWO_OVER_ROOT_PI) / 10n ** 40n) * 2 ** -SCALE;
}

/** The digits of `|value| * 10 ** power`, rounded to an integer. */
function scaledDigits(value: number, power: number): string {
  const { mantissa, exponent } = decompose(Math.abs(value));
  const scale = (twos: number, tens: number): bigint =>
    (1n << BigInt(Math.max(twos, 0))) * 10n ** BigInt(Math.max(tens, 0));
  return divideRounded(mantissa * scale(exponent, power), scale(-exponent, -power)).toString();
}

/** Decimals past this many are all zeros; both runtimes write no more. */
const MAX_DECIMALS = 1100;

/** C's `%.*f`, or `%.*e` if `scientific`. A NaN has no sign. */
export function formatFloat(value: number, wanted: number, scientific = false): string {
  if (Number.isNaN(value)) return "nan";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  if (!Number.isFinite(value)) return `${sign}inf`;
  const decimals = Math.min(Math.max(wanted, 0), MAX_DECIMALS);
  const withPoint = (digits: string): string => {
    const padded = digits.padStart(decimals + 1, "0");
    return decimals === 0 ? padded : `${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
  };
  if (!scientific) return sign + withPoint(scaledDigits(value, decimals));
  let power = value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value))) - 1;
  while (scaledDigits(value, decimals - power).length > decimals + 1) power++;
  const exponent = `e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
  return sign + withPoint(scaledDigits(value, decimals - power)) + exponent;
}

/** Rounds a decimal to a narrow float once. Going through an `f64` is wrong only where that lands halfway between two. */
export function parseNarrow(text: string, double: number, { round }: FloatFormat): number {
  const single = round(double);
  // Halfway between the largest float and the next power of two, rounding gives infinity.
  const rounded = Number.isFinite(single) ? single : Math.sign(double) * 2 ** Math.ceil(Math.log2(Math.abs(double)));
  const other = 2 * double - rounded;
  if (!Number.isFinite(other) || single === double || round(other) !== other) return single;
  if (!Number.isFinite(single) && Number.isFinite(round(double * (1 - 2 ** -53))) === false) return single;
  const digitsOf = (decimal: string): string => decimal.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  const [written, halfway] = [digitsOf(text), digitsOf(formatFloat(double, 200, true))];
  return written === halfway || written > halfway === Math.abs(rounded) > Math.abs(other) ? single : other;
}
