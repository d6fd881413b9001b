// Samples on each side of an output sample, counted at the lower of the two rates.
const HALF_WIDTH = 24;
// Leaves the filter room to close before half the lower rate.
const PASS_BAND = 0.9;
// Every usual pair of rates needs fewer; odd ones round to the nearest phase.
const MAX_PHASES = 1024;

/**
 * Windowed-sinc resampling. Mediabunny's own resampler interpolates linearly with no filter, which
 * folds the ultrasound of a 96 kHz recording into the audible range.
 */
export class Resampler {
  readonly #inputRate: number;
  readonly #outputRate: number;
  readonly #reach: number;
  readonly #kernels: Float32Array[];

  constructor(inputRate: number, outputRate: number) {
    const narrowing = Math.min(1, outputRate / inputRate);
    const phases = Math.min(outputRate / gcd(inputRate, outputRate), MAX_PHASES);
    this.#inputRate = inputRate;
    this.#outputRate = outputRate;
    this.#reach = inputRate === outputRate ? 0 : Math.ceil(HALF_WIDTH / narrowing);
    this.#kernels = Array.from({ length: phases + 1 }, (_, phase) =>
      kernel(this.#reach, phase / phases, narrowing * PASS_BAND),
    );
  }

  outputLength(inputLength: number): number {
    return Math.ceil((inputLength * this.#outputRate) / this.#inputRate);
  }

  /**
   * Output samples `start` to `end`. It keeps no state between calls, and asks `readInput` for the
   * input around them instead, with silence for what lies outside the recording.
   */
  read(start: number, end: number, readInput: (start: number, end: number) => Float32Array) {
    if (this.#reach === 0) return readInput(start, end);
    const inputTime = (index: number) => (index * this.#inputRate) / this.#outputRate;
    const first = Math.floor(inputTime(start));
    const input = readInput(first - this.#reach, Math.floor(inputTime(end)) + this.#reach + 1);
    const phases = this.#kernels.length - 1;
    const output = new Float32Array(end - start);
    for (let index = start; index < end; index++) {
      const time = inputTime(index);
      const whole = Math.floor(time);
      const weights = this.#kernels[Math.round((time - whole) * phases)];
      if (!weights) throw new RangeError('The resampler has no kernel for this phase.');
      const offset = whole - first;
      let sum = 0;
      for (let tap = 0; tap < weights.length; tap++) {
        sum += (weights[tap] ?? 0) * (input[offset + tap] ?? 0);
      }
      output[index - start] = sum;
    }
    return output;
  }
}

/** A low-pass filter under a Blackman window, centred `shift` samples after its middle tap. */
function kernel(reach: number, shift: number, cutoff: number): Float32Array {
  const weights = Float32Array.from({ length: 2 * reach + 1 }, (_, tap) => {
    const angle = Math.PI * (tap - reach - shift);
    const sinc = angle === 0 ? 1 : Math.sin(angle * cutoff) / (angle * cutoff);
    const turn = angle / (reach + 1);
    return sinc * (0.42 + 0.5 * Math.cos(turn) + 0.08 * Math.cos(2 * turn));
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
