//! `replay`: a recording's final state, animation, sound or frame times.

use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::{Value, json};
use skycaster::game::{Game, Recording, Session, Speaker, Status};
use skycaster::{Frame, Renderer};

use crate::animation::{Animation, Swatches};
use crate::cli::{Replay, Size};
use crate::interrupt::Interrupt;
use crate::output::{self, Output};
use crate::timing::{Stopwatch, Timings};
use crate::{Result, level, report};

const TICKS_A_SECOND: u32 = 60;
/// About how many frames an animation's palette is chosen from.
const PALETTE_FRAMES: usize = 48;
/// The most that one WAV file is given, which is about 600 MB.
const SOUND_TICKS: u64 = 3600 * TICKS_A_SECOND as u64;

/// A recording, and the game to play it in.
struct Reel<'a> {
    recording: Recording,
    game: Game,
    args: &'a Replay,
}

pub fn run(args: &Replay) -> Result {
    let recording = Recording::load(&Default::default(), &args.file)?;
    let recording = if args.on.is_some() { recording.straightened()? } else { recording };
    let game = match &args.on {
        Some(path) => {
            let game = level::load_game(path, &args.loading.options(None), false, &mut report::message)?;
            let recorded = recording.skill().filter(|_| args.loading.skill.is_none());
            recorded.and_then(|skill| game.at_skill(skill).ok()).unwrap_or(game)
        }
        None => recording.game().inspect(|game| report::problems(game.warnings()))?,
    };
    let reel = Reel { recording, game, args };
    let (status, timings) = if args.bench {
        reel.bench().map(|(status, timings)| (status, Some(timings)))?
    } else if let Some(path) = &args.output {
        let output = Output::file(path, reel.game.files().iter().chain([&args.file]))?;
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gif" => (reel.animate(path, &output)?, None),
            Some(extension) if extension == "wav" => (reel.listen(path, &output)?, None),
            _ => {
                return Err(report::in_file(
                    path,
                    "an animation is a GIF and a sound is a WAV; name it .gif or .wav",
                ));
            }
        }
    } else {
        (reel.play(|_, _| Ok(()))?, None)
    };
    let (ticks, seconds) = (reel.recording.ticks(), reel.seconds());
    if args.json {
        let parts = [json!({ "ticks": ticks, "seconds": seconds }), status.to_json().parse()?];
        let parts = parts.into_iter().chain(timings.as_ref().map(Timings::to_json));
        return report::result(
            parts.filter_map(|part| part.as_object().cloned()).flatten().collect::<Value>(),
        );
    }
    report::result(format_args!("{seconds:.2} s: {status}"))?;
    timings.map_or(Ok(()), report::result)
}

impl Reel<'_> {
    fn seconds(&self) -> f64 {
        self.recording.ticks() as f64 / f64::from(TICKS_A_SECOND)
    }

    fn start(&self) -> Result<Session> {
        if self.args.on.is_none() {
            return Ok(Session::replay(&self.recording, &self.game)?);
        }
        let mut session = Session::new(&self.game, self.game.find_level(&self.args.level)?, None)?;
        session.replay_input(&self.recording);
        Ok(session)
    }

    /// Plays to the end, showing `watch` the session at the start and after each tick, with its number.
    fn play(&self, mut watch: impl FnMut(u64, &mut Session) -> Result) -> Result<Status> {
        let (mut session, mut tick) = (self.start()?, 0);
        watch(0, &mut session)?;
        while session.step()? {
            tick += 1;
            watch(tick, &mut session)?;
        }
        Ok(session.status())
    }

    /// The ticks from `--from` to `--to`, of which there is at least one.
    fn span(&self) -> Result<RangeInclusive<u64>> {
        let tick = |seconds: f64| (seconds * f64::from(TICKS_A_SECOND)).round() as u64;
        let span = tick(self.args.from)..=self.args.to.map_or(u64::MAX, tick).min(self.recording.ticks());
        if span.is_empty() {
            let cause = format!("nothing lies between --from and --to; it lasts {:.2} s", self.seconds());
            return Err(report::in_file(&self.args.file, cause));
        }
        Ok(span)
    }

    /// Draws the game as its player saw it at each of `ticks`, which ascend, for `keep`.
    fn film(
        &self,
        (renderer, frame): (&Renderer, &mut Frame),
        ticks: impl Iterator<Item = u64>,
        mut keep: impl FnMut(&Frame) -> Result,
    ) -> Result<Status> {
        let mut ticks = ticks.peekable();
        self.play(|tick, session| {
            if ticks.next_if_eq(&tick).is_none() {
                return Ok(());
            }
            session.draw(renderer, frame);
            keep(frame)
        })
    }

    fn bench(&self) -> Result<(Status, Timings)> {
        let (span, frame, mut first) =
            (self.span()?, self.args.size.unwrap_or(Size::FRAME).frame()?, self.start()?);
        let (world, camera) = first.view();
        let mut stopwatch = Stopwatch::warmed_up(self.args.drawing.renderer()?, frame, world, &camera);
        let status = self.play(|tick, session| {
            if span.contains(&tick) {
                let (world, camera) = session.view();
                stopwatch.draw(world, &camera);
            }
            Ok(())
        })?;
        Ok((status, stopwatch.finish()))
    }

    /// Plays twice: once to choose the colours, and once to write the frames.
    fn animate(&self, path: &Path, output: &Output) -> Result<Status> {
        let (span, args) = (self.span()?, self.args);
        let (renderer, mut frame) = (args.drawing.renderer()?, args.size.unwrap_or(Size::ANIMATION).frame()?);
        let tick_of =
            |number: u32| span.start() + (f64::from(number * TICKS_A_SECOND) / args.fps).round() as u64;
        let ticks: Vec<u64> = (0..).map(tick_of).take_while(|tick| span.contains(tick)).collect();

        let mut swatches = Swatches::default();
        let few = ticks.iter().copied().step_by(ticks.len().div_ceil(PALETTE_FRAMES));
        self.film((&renderer, &mut frame), few, |frame| {
            swatches.sample(frame);
            Ok(())
        })?;

        let (interrupt, progress) = (Interrupt::catch()?, report::progress("drawing"));
        let (draft, status) = output::draft(path, |file| {
            let mut animation = Animation::new(file, &frame, &swatches, args.fps)?;
            let status = self.film((&renderer, &mut frame), ticks.iter().copied(), |frame| {
                progress(f64::from(animation.frames()) / ticks.len() as f64);
                if interrupt.is_raised() { Err("interrupted".into()) } else { animation.add(frame) }
            })?;
            animation.finish()?;
            Ok(status)
        })?;
        output.replace(|| draft.commit()).map(|()| status)
    }

    /// Writes what the player heard, in 16-bit stereo.
    fn listen(&self, path: &Path, output: &Output) -> Result<Status> {
        let (span, mut samples) = (self.span()?, Vec::new());
        if span.end() - span.start() > SOUND_TICKS {
            return Err(report::in_file(
                path,
                "a sound may last an hour at most; choose a part with --from and --to",
            ));
        }
        let mut frames = [[0.0; 2]; (Speaker::RATE / TICKS_A_SECOND) as usize];
        let status = self.play(|tick, session| {
            if (1..=*span.end()).contains(&tick) {
                session.speaker().fill(&mut frames);
            }
            if tick > *span.start() && tick <= *span.end() {
                let whole = frames.as_flattened().iter().map(|sample| (sample * 32767.0).round() as i16);
                samples.extend(whole.flat_map(i16::to_le_bytes));
            }
            Ok(())
        })?;
        samples.splice(..0, wav_header(samples.len() as u32));
        output.write(&[samples]).map(|()| status)
    }
}

/// What comes before `length` bytes of 16-bit stereo samples.
fn wav_header(length: u32) -> Vec<u8> {
    let [whole, rate, bytes_a_second, length] =
        [36 + length, Speaker::RATE, 4 * Speaker::RATE, length].map(u32::to_le_bytes);
    let [pcm, channels, bytes_a_frame, bits] = [1, 2, 4, 16].map(u16::to_le_bytes);
    let format = [&pcm[..], &channels, &rate, &bytes_a_second, &bytes_a_frame, &bits].concat();
    [&b"RIFF"[..], &whole, b"WAVEfmt ", &16_u32.to_le_bytes(), &format, b"data", &length].concat()
}
