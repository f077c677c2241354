//! The handheld's piezo, on this computer's loudspeaker.

const RATE: u32 = 22_050;
const LOUDNESS: i16 = 2_500;

/// A square wave, or silence.
fn wave(hertz: u16, ms: u16) -> impl Iterator<Item = i16> {
    (0..RATE * u32::from(ms) / 1000).map(move |sample| match hertz {
        0 => 0,
        _ => {
            LOUDNESS
                * (1 - 2 * (u64::from(sample) * 2 * u64::from(hertz) / u64::from(RATE) % 2) as i16)
        }
    })
}

/// ALSA's own player, so that building needs none of its headers.
#[cfg(target_os = "linux")]
pub struct Speaker(std::process::Child);

#[cfg(target_os = "linux")]
impl Speaker {
    /// It plays only whole buffers, so a tune is followed by so much silence.
    const BUFFER_MS: u16 = 60;

    pub fn open() -> Option<Self> {
        use std::process::{Command, Stdio};

        let mut player = Command::new("aplay");
        player.args(["--quiet", "--file-type=raw", "--format=S16_LE", &format!("--rate={RATE}")]);
        player.arg(format!("--buffer-time={}000", Self::BUFFER_MS));
        player.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().ok().map(Self)
    }

    pub fn play(&mut self, hertz: u16, ms: u16) {
        let ms = if ms == 0 { Self::BUFFER_MS } else { ms };
        let bytes = Vec::from_iter(wave(hertz, ms).flat_map(i16::to_le_bytes));
        self.0.stdin.take_if(|pipe| std::io::Write::write_all(pipe, &bytes).is_err());
    }
}

#[cfg(not(target_os = "linux"))]
pub struct Speaker {
    sink: rodio::Sink,
    _stream: rodio::OutputStream,
}

#[cfg(not(target_os = "linux"))]
impl Speaker {
    pub fn open() -> Option<Self> {
        let mut stream = rodio::OutputStreamBuilder::open_default_stream().ok()?;
        stream.log_on_drop(false);
        Some(Self { sink: rodio::Sink::connect_new(stream.mixer()), _stream: stream })
    }

    pub fn play(&mut self, hertz: u16, ms: u16) {
        let samples =
            Vec::from_iter(wave(hertz, ms).map(|sample| f32::from(sample) / f32::from(i16::MAX)));
        self.sink.append(rodio::buffer::SamplesBuffer::new(1, RATE, samples));
    }
}
