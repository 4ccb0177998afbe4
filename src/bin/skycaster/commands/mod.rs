//! What each command does.

mod check;
mod new;
mod pack;
mod replay;
mod sky;

use std::process::ExitCode;

use crate::cli::{Bench, Command, Convert, Render, SkyCommand};
use crate::output::Output;
use crate::timing::Stopwatch;
use crate::{Result, level, play, report};

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(&args),
        Command::Render(args) => render(&args),
        Command::Bench(args) => bench(&args),
        Command::Check(args) => return check::run(&args),
        Command::Convert(args) => convert(&args),
        Command::Sky(SkyCommand::Convert(args)) => sky::convert(&args),
        Command::Sky(SkyCommand::Bake(args)) => sky::bake(&args),
        Command::New(args) => new::run(&args.folder),
        Command::Pack(args) => pack::run(&args),
        Command::Replay(args) => replay::run(&args),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn render(Render { output, time, scene }: &Render) -> Result {
    let mut frame = scene.view.size.frame()?;
    let renderer = scene.drawing.renderer()?;
    let (game, mut world) = scene.level.load()?;
    let file = Output::file(output, game.files())?;
    world.set_time(*time);
    renderer.render(&world, &scene.view.camera_alone(&world), &mut frame);
    file.replace(|| frame.save(output))
}

fn bench(Bench { frames, json, scene }: &Bench) -> Result {
    let frame = scene.view.size.frame()?;
    let renderer = scene.drawing.renderer()?;
    let world = scene.level.load()?.1;
    let mut camera = scene.view.camera_alone(&world);
    let first_heading = camera.heading;
    let mut stopwatch = Stopwatch::warmed_up(renderer, frame, &world, &camera);
    for number in 0..*frames {
        camera.heading = first_heading + 360.0 * f64::from(number) / f64::from(*frames);
        stopwatch.draw(&world, &camera);
    }
    let timings = stopwatch.finish();
    if *json { report::result(timings.to_json()) } else { report::result(timings) }
}

fn convert(Convert { map, output, strict, which, loading }: &Convert) -> Result {
    let game = level::load_game(map, &loading.options(Some(&which.level)), *strict, &mut report::message)?;
    let file = Output::file(output, game.files())?;
    let text = game.level(0)?.to_toml(output.parent().unwrap_or(output))?;
    file.write(&[text])
}
