const LOUDNESS = 0.05;

let context: AudioContext | undefined;
let quietAt = 0;

// This starts the browser's audio service. Otherwise the first tone would block until it is up.
void navigator.mediaDevices?.enumerateDevices();

/** Plays the piezo's tones, each given as its hertz and then its milliseconds. */
export function sound(tones: Uint16Array): void {
  // A browser allows no sound before the first press.
  if (tones.length === 0 || !navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  for (let at = 0; at < tones.length; at += 2) {
    const [frequency = 0, ms = 0] = tones.subarray(at);
    const start = Math.max(quietAt, context.currentTime);
    quietAt = start + ms / 1000;
    if (frequency === 0) continue;
    const wave = new OscillatorNode(context, { type: "square", frequency });
    wave.connect(new GainNode(context, { gain: LOUDNESS })).connect(context.destination);
    wave.start(start);
    wave.stop(quietAt);
  }
}
