//! The sound device. Without one, the game is silent.

use std::sync::mpsc::{self, Sender};
use std::thread;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::{self, Alsa, CoreAudio, Oss, PulseAudio, Sndio, Wasapi};
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use skycaster::game::Speaker;

/// In the order of trying. JACK is left out, since it prints its failures.
const BACKENDS: [Backend; 6] = [Wasapi, CoreAudio, PulseAudio, Alsa, Sndio, Oss];

/// Plays until it is dropped.
pub struct Audio {
    _playing: Sender<()>,
}

impl Audio {
    /// The device is opened on a thread of its own, so that a slow one does not hold up the first frame.
    pub fn start(speaker: Speaker) -> Self {
        const { assert!(Speaker::RATE == 44_100) };
        let (playing, stopped) = mpsc::channel();
        let play = move || {
            #[cfg(target_os = "linux")]
            silence_alsa();
            let Ok(context) = ContextBuilder::new().preferred_backends(BACKENDS).build() else { return };
            let mut builder = DeviceBuilder::playback().f32();
            let device = builder.context(&context).playback_channels(2).sample_rate(SampleRate::Sr44100);
            if let Ok(mut device) =
                device.with_callback(move |_, samples| speaker.fill(samples.as_chunks_mut().0))
                && device.device_start().is_ok()
            {
                let _ = stopped.recv();
            }
        };
        // maudio does not run on these two.
        if !cfg!(any(target_env = "musl", target_arch = "arm")) {
            let _ = thread::Builder::new().name("sound".into()).spawn(play);
        }
        Self { _playing: playing }
    }
}

/// With no device, ALSA prints a screenful of its own errors, which would spoil a game in a terminal.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    extern "C" fn ignore() {}
    // SAFETY: the library is never closed, and the symbol is `int snd_lib_error_set_handler(handler)`. In
    // C's convention a handler may leave all its arguments alone.
    unsafe {
        let library = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_NOW);
        let symbol = if library.is_null() {
            library
        } else {
            libc::dlsym(library, c"snd_lib_error_set_handler".as_ptr())
        };
        if !symbol.is_null() {
            std::mem::transmute::<*mut libc::c_void, extern "C" fn(extern "C" fn()) -> libc::c_int>(symbol)(
                ignore,
            );
        }
    }
}
