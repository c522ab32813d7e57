// Synthesised sound: the games compose theirs from tones and filtered noise.

import { remembered } from './storage.js';

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let hiss;
let muted = Boolean(remembered.get('muted'));

/** Browsers allow sound only after a gesture.
 * @param {() => void} listener
 */
export function onSoundAllowed(listener) {
  for (const gesture of ['pointerup', 'keyup']) addEventListener(gesture, listener, { capture: true });
}
onSoundAllowed(wake);

function wake() {
  if (muted) return;
  context ??= new AudioContext();
  if (context.state !== 'running') context.resume().catch(() => {});
}

export const isMuted = () => muted;

export function toggleSound() {
  muted = !muted;
  remembered.set('muted', muted);
  // A context that runs keeps a thread busy, even in silence.
  if (muted) context?.suspend();
  else wake();
}

/** @typedef {{from: number, to?: number, seconds: number, delay?: number, volume?: number}} Sweep in hertz */

/**
 * @param {Sweep} sweep
 * @param {(context: AudioContext) => [AudioScheduledSourceNode, AudioNode, AudioParam]} voice source, output, pitch
 */
function play({ from, to = from, seconds, delay = 0, volume = 0.2 }, voice) {
  if (muted || context?.state !== 'running') return;
  const [source, output, pitch] = voice(context);
  const start = context.currentTime + delay;
  const envelope = context.createGain();
  pitch.setValueAtTime(from, start);
  pitch.exponentialRampToValueAtTime(to, start + seconds);
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @type {(sweep: Sweep, type?: OscillatorType) => void} */
export function tone(sweep, type = 'sine') {
  play(sweep, (audio) => {
    const oscillator = new OscillatorNode(audio, { type });
    return [oscillator, oscillator, oscillator.frequency];
  });
}

/** One second of it.
 * @param {AudioContext} audio
 */
function whiteNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  return buffer;
}

/** @type {(sweep: Sweep, type?: BiquadFilterType) => void} */
export function noise(sweep, type = 'lowpass') {
  play(sweep, (audio) => {
    hiss ??= whiteNoise(audio);
    const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
    const filter = new BiquadFilterNode(audio, { type });
    return [source, source.connect(filter), filter.frequency];
  });
}

/** @type {(notes: number[], delay?: number) => void} */
export function melody(notes, delay = 0) {
  notes.forEach((from, index) =>
    tone({ from, seconds: 0.5, delay: delay + index * 0.13, volume: 0.14 }, 'triangle'),
  );
}

export const click = () => tone({ from: 520, to: 260, seconds: 0.07, volume: 0.12 }, 'triangle');
export const victory = () => melody([392, 523, 659, 784, 659, 784, 1047], 0.5);
export const defeat = () => melody([392, 349, 311, 262], 0.5);
