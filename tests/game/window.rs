//! End-to-end tests of the binary in a window, on a private X server, with real input events.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};
use tempfile::{TempDir, tempdir};

use crate::process::*;

/// Far longer than anything takes; it only keeps a failure from hanging.
const TIMEOUT: Duration = Duration::from_secs(90);

// Pixel positions of controls in the tuning panel.
const SEARCH_Y: u32 = 128;
const FIRST_SLIDER_Y: u32 = 176;
const PRESET_Y: u32 = 104;
const SAVE_X: u32 = 1200;
const FIT_TAB: UVec2 = UVec2::new(1143, 22);
const BOUNCE_RATIO_VALUE: UVec2 = UVec2::new(1125, 245);
const FIT_BUTTON: UVec2 = UVec2::new(908, 515);

/// The pixel at the middle of the Enemies setting on the level page.
const DIFFICULTY_SETTING: UVec2 = UVec2::new(434, 605);

/// A child process that is killed when this is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The game, running on an Xvfb server of its own.
struct Desktop {
    game: KillOnDrop,
    _server: KillOnDrop,
    display: String,
    log: mpsc::Receiver<String>,
    folder: TempDir,
    _lock: MutexGuard<'static, ()>,
}

impl Desktop {
    fn open(args: &[&str]) -> Self {
        Self::open_with_env(args, &[])
    }

    fn open_with_env(args: &[&str], variables: &[(&str, &str)]) -> Self {
        // Two software renderers at once would starve each other.
        static RENDERER_LOCK: Mutex<()> = Mutex::new(());
        let lock = RENDERER_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let (server, display) = start_x_server();
        let folder = tempdir().unwrap();

        let mut game = carom(folder.path(), args);
        game.env("DISPLAY", &display)
            .envs(variables.iter().copied())
            .env_remove("WAYLAND_DISPLAY")
            .env("RUST_LOG", "error,carom=trace")
            .stderr(Stdio::piped());
        let mut game = KillOnDrop(game.spawn().unwrap());

        let (sender, log) = mpsc::channel();
        let lines = BufReader::new(game.0.stderr.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));

        let desktop = Self { game, _server: server, display, log, folder, _lock: lock };
        desktop.await_log("screen:");
        desktop.xdotool("search --sync --onlyvisible --name Carom windowfocus");
        desktop.await_picture();
        desktop
    }

    fn xdotool(&self, args: &str) {
        let status = Command::new("xdotool")
            .args(args.split(' '))
            .env("DISPLAY", &self.display)
            .status()
            .unwrap();
        assert!(status.success());
    }

    /// Runs xdotool, and waits until the game has drawn five more frames.
    fn act(&self, args: &str) {
        self.xdotool(args);
        // Skip the lines that were logged before the input.
        for line in self.log.try_iter() {
            assert!(!line.contains("panicked"), "{line}");
        }
        for _ in 0..5 {
            self.await_log("frame");
        }
    }

    fn click(&self, x: u32, y: u32) {
        self.act(&format!("mousemove {x} {y}"));
        self.act("mousedown 1");
        self.act("mouseup 1");
    }

    /// Returns the lines up to and including the first that contains `text`.
    fn await_log(&self, text: &str) -> String {
        let deadline = Instant::now() + TIMEOUT;
        let mut seen = String::new();
        while let Ok(line) =
            self.log.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            seen += &line;
            if line.contains(text) {
                return seen;
            }
        }
        panic!(
            "`{text}` was not logged; last came: {}",
            &seen[seen.floor_char_boundary(seen.len().saturating_sub(2000))..]
        );
    }

    /// Waits until the window shows a rendered scene, judged by its number of colours.
    fn await_picture(&self) {
        let deadline = Instant::now() + TIMEOUT;
        while count_colours(&self.screenshot()) < 500 {
            assert!(Instant::now() < deadline, "the picture stayed blank");
        }
    }

    /// The whole screen, as a PNG.
    fn screenshot(&self) -> Vec<u8> {
        let args = ["-display", &self.display, "-window", "root", "png24:-"];
        Command::new("import").args(args).output().unwrap().stdout
    }
}

/// Starts Xvfb on a free display, and returns it with its value for `DISPLAY`.
fn start_x_server() -> (KillOnDrop, String) {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = KillOnDrop(server.expect("Xvfb is needed; `scripts/test` installs it"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

fn count_colours(png: &[u8]) -> usize {
    decode_png(png).data.unwrap().chunks(4).collect::<HashSet<_>>().len()
}

fn decode_png(png: &[u8]) -> Image {
    Image::from_buffer(
        png,
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::all(),
    )
    .unwrap()
}

#[test]
fn a_player_goes_from_the_title_into_a_round_and_fires_a_grenade() {
    let desktop = Desktop::open(&[]);
    desktop.act("key Return");
    desktop.xdotool("key Return");
    desktop.await_log("screen: Playing");
    desktop.act("mousemove 700 300");
    desktop.xdotool("click 1");
    desktop.await_log("seat: Some(One), weapon: Grenade");
    desktop.await_log("Exploded");
    desktop.await_picture();
}

#[test]
fn the_tuning_panel_changes_a_key_and_saves_a_preset_and_the_round_verifies() {
    let desktop = Desktop::open(&["play", "sandbox", "--record", "a.replay"]);
    desktop.act("key F1");
    desktop.click(1000, SEARCH_Y);
    desktop.act("type grenade.fuse");
    desktop.click(1125, FIRST_SLIDER_Y);
    desktop.click(1130, PRESET_Y);
    desktop.act("key a space b");
    desktop.click(SAVE_X, PRESET_Y);

    let preset =
        std::fs::read_to_string(desktop.folder.path().join("home/presets/a b.toml")).unwrap();
    let keys: Vec<_> = preset.lines().filter(|line| line.contains(" = ")).collect();
    assert!(
        matches!(keys[..], ["format = 1", fuse] if fuse.starts_with("fuse = ") && fuse != "fuse = 1.3"),
        "{preset}"
    );

    desktop.act("key F1");
    desktop.xdotool("key Escape");
    assert!(desktop.await_log("left play").contains("shots: 0"));

    desktop.act("key Up");
    desktop.xdotool("key Return");
    let deadline = Instant::now() + TIMEOUT;
    while !desktop.folder.path().join("a.replay").exists() {
        assert!(Instant::now() < deadline, "no replay was written");
        desktop.await_log("frame");
    }
    assert!(
        printed(desktop.folder.path(), &["replay", "a.replay", "--verify"]).starts_with("verified")
    );
}

#[test]
fn the_panel_repeats_a_throw_at_the_same_place_and_fits_a_wish() {
    let desktop = Desktop::open(&["play", "sandbox"]);
    desktop.act("key F1");
    desktop.click(1000, SEARCH_Y);
    desktop.act("type grenade.restitution");
    desktop.act("key Return");
    let throw = || {
        let line = desktop.await_log("seat: Some(One), weapon: Grenade");
        let (_, direction) = line.split_once("direction: Vec3(").unwrap();
        let numbers =
            direction.split([',', ')']).take(3).map(|number| number.trim().parse().unwrap());
        Vec3::from_slice(&numbers.collect::<Vec<f32>>())
    };
    desktop.act("mousemove 360 262");
    desktop.xdotool("click 1");
    let first = throw();

    // The pointer crosses the level on its way to the slider.
    desktop.act("mousemove 700 150");
    desktop.act(&format!("mousemove 1070 {FIRST_SLIDER_Y}"));
    desktop.act("mousedown 1");
    desktop.xdotool(&format!("mousemove 1080 {FIRST_SLIDER_Y}"));
    assert!(throw().distance(first) < 0.01);
    desktop.act("mouseup 1");

    desktop.click(FIT_TAB.x, FIT_TAB.y);
    desktop.click(BOUNCE_RATIO_VALUE.x, BOUNCE_RATIO_VALUE.y);
    desktop.act("type 49%");
    desktop.act("key Return");
    desktop.click(FIT_BUTTON.x, FIT_BUTTON.y);
    let path = desktop.folder.path().join("home/presets/fitted.toml");
    desktop.click(1130, PRESET_Y);
    desktop.act("type fitted");
    let deadline = Instant::now() + TIMEOUT;
    // The square root of the ratio.
    while !std::fs::read_to_string(&path).is_ok_and(|preset| preset.contains("restitution = 0.7\n"))
    {
        assert!(Instant::now() < deadline, "{:?}", std::fs::read_to_string(&path));
        desktop.click(SAVE_X, PRESET_Y);
    }
}

#[test]
fn a_screenshot_needs_no_display_and_a_missing_display_or_adapter_is_reported() {
    let folder = tempdir().unwrap();
    let without_display = |args: &[&str]| {
        let mut command = carom(folder.path(), args);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    for quality in ["low", "high"] {
        let output = without_display(&[
            "shot",
            "arena-01",
            "--at",
            "1",
            "--size",
            "320x180",
            "--quality",
            quality,
            "--out",
            "a.png",
        ])
        .output()
        .unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), "")
        );
        assert!(count_colours(&std::fs::read(folder.path().join("a.png")).unwrap()) > 500);
    }

    let message = refused(&mut without_display(&["play", "arena-01"]), 2);
    assert!(message.starts_with("error: no display") && message.lines().count() == 1, "{message}");
    let message = refused(without_display(&["play", "arena-01"]).env("DISPLAY", "unix:4095"), 2);
    assert!(
        message.starts_with("error: no display") && message.contains("DISPLAY=unix:4095"),
        "{message}"
    );

    let message = refused(
        without_display(&["shot", "arena-01", "--at", "0", "--out", "a.png"])
            .env("WGPU_BACKEND", "vulkan")
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none"),
        2,
    );
    assert!(
        message.starts_with("error: no graphics adapter") && message.lines().count() == 1,
        "{message}"
    );
}

#[test]
fn a_short_soak_is_steady() {
    let message =
        printed(tempdir().unwrap().path(), &["soak", "--seconds", "60", "--restarts", "30"]);
    assert!(message.contains("entities"), "{message}");
}

#[test]
fn a_signal_to_stop_saves_the_replay_and_exits_cleanly() {
    for signal in ["-TERM", "-INT"] {
        let mut desktop = Desktop::open(&["play", "arena-01", "--record", "a.replay"]);
        let id = desktop.game.0.id().to_string();
        assert!(
            Command::new("sh").args(["-c", "kill $0 $1", signal, &id]).status().unwrap().success()
        );
        assert_eq!(desktop.game.0.wait().unwrap().code(), Some(0));
        assert_eq!(desktop.log.iter().find(|line| line.to_lowercase().contains("error")), None);
        printed(desktop.folder.path(), &["replay", "a.replay", "--verify"]);
    }
}

#[test]
fn the_arrows_of_a_setting_on_the_level_page_change_it_in_opposite_directions() {
    let desktop = Desktop::open(&[]);
    desktop.act("key Return");
    let difficulty = || {
        let text =
            std::fs::read_to_string(desktop.folder.path().join("home/settings.toml")).unwrap();
        text.parse::<toml::Table>().unwrap()["difficulty"].to_string()
    };
    desktop.click(DIFFICULTY_SETTING.x - 30, DIFFICULTY_SETTING.y);
    assert_eq!(difficulty(), "\"easy\"");
    desktop.click(DIFFICULTY_SETTING.x + 30, DIFFICULTY_SETTING.y);
    assert_eq!(difficulty(), "\"normal\"");
}

#[test]
fn letters_that_the_main_typeface_lacks_are_drawn_with_no_system_font() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("fonts.conf"), "<fontconfig/>").unwrap();
    let picture = |name: &str| {
        let text = format!("format = 1\nname = \"x\"\nmode = \"sandbox\"\nhint = \"{name}\"");
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        let mut shot = carom(
            folder.path(),
            &["shot", "a.toml", "--at", "0", "--size", "640x360", "--out", "a.png"],
        );
        assert!(
            shot.env("FONTCONFIG_FILE", folder.path().join("fonts.conf"))
                .status()
                .unwrap()
                .success()
        );
        std::fs::read(folder.path().join("a.png")).unwrap()
    };
    // Every missing letter is drawn as the same box.
    let missing = picture("裏");
    assert!(picture("庭") == missing);
    for letter in ["Ж", "λ", "ệ"] {
        assert!(picture(letter) != missing, "{letter}");
    }
}

#[test]
fn with_no_vulkan_driver_the_game_draws_with_opengl() {
    let no_vulkan = [("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")];
    let desktop = Desktop::open_with_env(&["play", "arena-01", "--quality", "high"], &no_vulkan);
    desktop.xdotool("key space");
    desktop.await_log("Exploded");
    desktop.await_picture();
}
