//! Drawing a session: the view, the pictures over it, and the words.

use super::hud::caption::{Caption, GOLD, Gauge, Place, RED, WHITE};
use super::hud::cells::{self, Line};
use super::hud::{lettering, minimap, pictures};
use super::play::input::Button;
use super::play::level::Outcome;
use super::play::player::Player;
use super::play::tally::Tally;
use super::play::tick::title;
use super::session::{SCREEN_DELAY, Session};
use super::settings::{ACTIONS, Action, FOV, RENDER_SCALE};
use crate::{Camera, Frame, Renderer, World};

const TITLE_TICKS: u32 = 300;
const MOST_FAULT_LINES: usize = 10;
const GREETING: &str = "Arrows walk   F1 lists the keys   Esc pauses";
/// With the other keys and the figures, these just fit a terminal of 24 rows.
const FIXED_KEYS: [(&str, &str); 5] = [
    ("1 to 9", "Weapons"),
    ("Esc", "Menu"),
    ("F2 F12", "Next sky, screenshot"),
    ("F5 F9", "Save, load"),
    ("F10 F11", "Quit, full screen"),
];

impl Session {
    /// The world and the camera as the player sees them now, with nothing laid over them.
    pub fn view(&mut self) -> (&World, Camera) {
        let mut camera = self.run.level.stage(self.fraction());
        Player::turn(&mut camera, self.hands.swivel);
        camera.fov = self.fov.unwrap_or(self.settings.dials[FOV]);
        (&self.run.level.world, camera)
    }

    /// Draws all that the player sees, over every pixel of `frame`.
    pub fn draw(&mut self, renderer: &Renderer, frame: &mut Frame) {
        let (captions, gauges) = self.draw_pictures(renderer, frame, self.settings.dials[RENDER_SCALE]);
        let has_crosshair = self.run.level.weapon().is_some()
            && self.run.level.outcome == Outcome::Playing
            && !self.is_paused();
        self.shown.menu_rows = lettering::letter(frame, &captions, &gauges, has_crosshair);
    }

    /// As [`draw`](Self::draw), for a terminal whose cells are each two pixels high. The words are left
    /// out of the frame, and given as lines to print over it.
    pub fn draw_for_terminal(&mut self, renderer: &Renderer, frame: &mut Frame) -> Vec<Line> {
        let (captions, gauges) = self.draw_pictures(renderer, frame, 1.0);
        cells::lay_out(&captions, &gauges, [frame.width(), frame.height() / 2])
    }

    fn fraction(&self) -> f64 {
        if self.script.is_some() { 1.0 } else { self.hands.fraction() }
    }

    fn draw_pictures(
        &mut self,
        renderer: &Renderer,
        frame: &mut Frame,
        scale: f64,
    ) -> (Vec<Caption>, Vec<Gauge>) {
        let (camera, fraction) = (self.view().1, self.fraction());
        let (level, whole) = (&self.run.level, [0, 0, frame.width() as i32, frame.height() as i32]);
        let size = [frame.width(), frame.height()].map(|side| (side as f64 * scale).ceil() as usize);
        let small = self.shown.small.take().filter(|small| [small.width(), small.height()] == size);
        self.shown.small =
            (scale < 1.0).then(|| small.or_else(|| Frame::new(size[0], size[1]).ok())).flatten();
        match &mut self.shown.small {
            Some(small) => {
                renderer.render(&level.world, &camera, small);
                frame.draw_frame(small, whole);
            }
            None => renderer.render(&level.world, &camera, frame),
        }
        self.seen.look(&level.world, &camera);
        let is_covered = !self.screens.is_empty();
        if !is_covered {
            pictures::weapon(frame, level, fraction);
            pictures::tint(frame, level);
        }
        if self.is_paused() {
            frame.fill_rect(whole, 0xa008_0408);
            let picture = self.screens.front().and_then(|(_, screen)| screen.picture.as_ref());
            picture.into_iter().for_each(|picture| pictures::backdrop(frame, picture));
        } else if self.shown.minimap {
            minimap::draw(frame, level, &self.seen, &camera);
        }
        let has_gauges = level.is_game && level.outcome == Outcome::Playing && !is_covered;
        let gauges = if has_gauges { Gauge::all(level) } else { Vec::new() };
        (self.captions(renderer, frame), gauges)
    }

    /// Names the key that does something, as in "E: use".
    fn prompt(&self, deed: &str) -> String {
        let key = self.settings.names(Action::Press(Button::Use)).into_iter().next().unwrap_or_default();
        match (self.shown.has_pad, deed) {
            (true, "use") => "Use".into(),
            (true, _) => format!("Use: {deed}"),
            (false, _) => format!("{key}: {deed}"),
        }
    }

    fn captions(&self, renderer: &Renderer, frame: &Frame) -> Vec<Caption> {
        let mut captions = Vec::new();
        let mut say = |place, color, text: &str| captions.extend(Caption::lines_of(place, color, text));
        if let Some(fault) = &self.shown.fault {
            fault.lines().take(MOST_FAULT_LINES).for_each(|line| say(Place::Panel, RED, line));
            say(
                Place::Panel,
                RED,
                if fault.lines().count() > MOST_FAULT_LINES {
                    "... `skycaster check` shows the rest."
                } else {
                    ""
                },
            );
            say(Place::Panel, WHITE, "The last good level goes on.");
        } else if self.shown.help && !self.is_paused() {
            let bound = ACTIONS.map(|(action, name, _)| (self.settings.names(action).join(" "), title(name)));
            for (keys, name) in
                bound.into_iter().chain(FIXED_KEYS.map(|(keys, name)| (keys.into(), name.into())))
            {
                say(Place::Panel, WHITE, &format!("{keys:20}{name}"));
            }
            let (drawing, pose, rate) =
                (renderer.settings(), self.run.level.pose(), 1.0 / self.shown.frame_seconds.max(1e-4));
            say(
                Place::Panel,
                GOLD,
                &format!("{rate:.0} frames a second at {}x{}", frame.width(), frame.height()),
            );
            say(Place::Panel, GOLD, &format!("kernel {}, threads {}", drawing.kernel, drawing.threads));
            say(
                Place::Panel,
                GOLD,
                &format!("at {:.1},{:.1},{:.1} heading {:.0}", pose.x, pose.y, pose.z, pose.heading),
            );
        }
        if let Some(menu) = &self.menu {
            say(Place::Heading, GOLD, menu.heading());
            menu.lines(&self.settings)
                .iter()
                .for_each(|(line, is_chosen)| say(Place::Page, if *is_chosen { GOLD } else { WHITE }, line));
        } else if let Some((heading, screen)) = self.screens.front() {
            say(Place::Heading, GOLD, heading);
            say(Place::Page, WHITE, screen.text.trim());
            let prompt = if self.shown.has_pad { " \nContinue »" } else { " \nPress Enter" };
            say(Place::Page, GOLD, if self.screen_time >= SCREEN_DELAY { prompt } else { " \n " });
        } else {
            self.caption_play(&mut say);
        }
        say(Place::Top, WHITE, if self.shown.news.1.is_zero() { "" } else { &self.shown.news.0 });
        captions
    }

    fn caption_play(&self, say: &mut impl FnMut(Place, u32, &str)) {
        let level = &self.run.level;
        if level.outcome != Outcome::Playing {
            let (color, verdict, Tally { ticks, kills, enemies }) = match level.outcome {
                Outcome::Dead => (RED, "YOU DIED", Tally::of(level)),
                _ => (GOLD, "THE END", self.run.tally()),
            };
            let seconds = ticks / 60;
            let score = if enemies > 0 { format!("   Kills {kills}/{enemies}") } else { String::new() };
            say(Place::Banner, color, verdict);
            say(Place::Middle, WHITE, &format!("Time {}:{:02}{score}", seconds / 60, seconds % 60));
            let again = self.prompt(if level.outcome == Outcome::Dead { "try again" } else { "play again" });
            return say(Place::Middle, GOLD, if self.run.can_restart() { &again } else { "" });
        }
        let notices: Vec<_> = level.notices.iter().filter(|(_, until)| level.ticks < *until).collect();
        if notices.is_empty() && !self.shown.is_introduced && level.ticks < TITLE_TICKS {
            say(
                Place::Top,
                GOLD,
                &crate::error::printable(&self.run.game.levels()[self.run.number].name, 60),
            );
            say(Place::Top, WHITE, level.goal().unwrap_or_default());
            say(
                Place::Top,
                WHITE,
                if self.script.is_none() && self.run.beginnings == 1 && !self.shown.has_pad {
                    GREETING
                } else {
                    ""
                },
            );
        }
        notices.into_iter().for_each(|(notice, _)| say(Place::Top, GOLD, notice));
        if level.invites_use() {
            say(Place::Middle, WHITE, &self.prompt("use"));
        }
    }
}
