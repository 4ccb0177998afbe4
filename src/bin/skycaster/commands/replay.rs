//! `replay`: a recording's final state, animation or frame times.

use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::{Value, json};
use skycaster::{Frame, Renderer, World};

use crate::animation::{Animation, Swatches};
use crate::cli::{Replay, Size};
use crate::game::recording::Recording;
use crate::game::{Game, TICKS_A_SECOND};
use crate::hud::{self, Hud};
use crate::output::{self, Interrupt};
use crate::timing::{Stopwatch, Timings};
use crate::{Result, level, report};

/// About how many frames an animation's palette is chosen from.
const PALETTE_FRAMES: usize = 48;

/// A recording, and the world that it starts in.
struct Reel {
    recording: Recording,
    world: World,
    title: String,
}

pub fn run(args: &Replay) -> Result {
    let recording = Recording::load(&args.file)?;
    let map = recording.map(&args.file)?;
    report::problems(map.warnings());
    let reel = Reel { recording, world: World::new(&map)?, title: map.name.clone() };
    let (game, timings) = if args.bench {
        let (game, timings) = bench(&reel, args)?;
        (game, Some(timings))
    } else if let Some(path) = &args.output {
        output::check(path, level::inputs(&map).iter().chain([&args.file]))?;
        (animate(&reel, args, path)?, None)
    } else {
        (reel.play(|_, _| Ok(()))?, None)
    };
    let (ticks, seconds) = (reel.recording.ticks(), reel.recording.seconds());
    if args.json {
        let parts = [json!({ "ticks": ticks, "seconds": seconds }), game.to_json()];
        let parts = parts.into_iter().chain(timings.as_ref().map(Timings::to_json));
        return report::result(
            parts.filter_map(|part| part.as_object().cloned()).flatten().collect::<Value>(),
        );
    }
    report::result(format_args!("{seconds:.2} s: {game}"))?;
    timings.map_or(Ok(()), report::result)
}

impl Reel {
    /// Plays to the end, showing `watch` the game at the start and after each tick, with its number.
    fn play(&self, mut watch: impl FnMut(u64, &mut Game) -> Result) -> Result<Game> {
        let mut game = Game::new(self.world.clone(), self.recording.start)?;
        watch(0, &mut game)?;
        for (tick, input) in (1..).zip(self.recording.inputs()) {
            game.tick(input)?;
            watch(tick, &mut game)?;
        }
        Ok(game)
    }

    /// The ticks from `--from` to `--to`, of which there is at least one.
    fn span(&self, args: &Replay) -> Result<RangeInclusive<u64>> {
        let tick = |seconds: f64| (seconds * f64::from(TICKS_A_SECOND)).round() as u64;
        let span = tick(args.from)..=args.to.map_or(u64::MAX, tick).min(self.recording.ticks());
        if span.is_empty() {
            let cause =
                format!("nothing lies between --from and --to; it lasts {:.2} s", self.recording.seconds());
            return Err(report::in_file(&args.file, cause));
        }
        Ok(span)
    }

    /// Draws the game as its player saw it at each of `ticks`, which ascend, for `keep`.
    fn film(
        &self,
        (renderer, frame): (&mut Renderer, &mut Frame),
        ticks: impl Iterator<Item = u64>,
        mut keep: impl FnMut(&Frame) -> Result,
    ) -> Result<Game> {
        let (hud, mut ticks) = (Hud::new(&self.title, None), ticks.peekable());
        self.play(|tick, game| {
            if ticks.next_if_eq(&tick).is_none() {
                return Ok(());
            }
            let camera = game.stage(1.0);
            renderer.render(&game.world, &camera, frame);
            hud.draw(frame, game, &camera, 1.0);
            hud::letter(frame, game, &hud.captions(game));
            keep(frame)
        })
    }
}

fn bench(reel: &Reel, args: &Replay) -> Result<(Game, Timings)> {
    let (span, frame) = (reel.span(args)?, args.size.unwrap_or(Size::FRAME).frame()?);
    let mut stopwatch =
        Stopwatch::warmed_up(args.drawing.renderer()?, frame, &reel.world, &reel.recording.start);
    let game = reel.play(|tick, game| {
        if span.contains(&tick) {
            let camera = game.stage(1.0);
            stopwatch.draw(&game.world, &camera);
        }
        Ok(())
    })?;
    Ok((game, stopwatch.finish()))
}

/// Plays twice: once to choose the colours, and once to write the frames.
fn animate(reel: &Reel, args: &Replay, path: &Path) -> Result<Game> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) {
        return Err(report::in_file(path, "an animation is a GIF; name it .gif"));
    }
    let span = reel.span(args)?;
    let (mut renderer, mut frame) = (args.drawing.renderer()?, args.size.unwrap_or(Size::ANIMATION).frame()?);
    let tick_of = |number: u32| span.start() + (f64::from(number * TICKS_A_SECOND) / args.fps).round() as u64;
    let ticks: Vec<u64> = (0..).map(tick_of).take_while(|tick| span.contains(tick)).collect();

    let mut swatches = Swatches::default();
    let few = ticks.iter().copied().step_by(ticks.len().div_ceil(PALETTE_FRAMES));
    reel.film((&mut renderer, &mut frame), few, |frame| {
        swatches.sample(frame);
        Ok(())
    })?;

    let (interrupt, progress) = (Interrupt::catch()?, report::progress("drawing"));
    output::write_whole(path, |file| {
        let mut animation = Animation::new(file, &frame, &swatches, args.fps)?;
        let game = reel.film((&mut renderer, &mut frame), ticks.iter().copied(), |frame| {
            progress(f64::from(animation.frames()) / ticks.len() as f64);
            if interrupt.is_raised() { Err("interrupted".into()) } else { animation.add(frame) }
        })?;
        animation.finish()?;
        Ok(game)
    })
}
