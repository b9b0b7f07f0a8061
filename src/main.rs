//! The `carom` command.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // With no Wayland session to ask, Mesa's device-choosing layer only prints errors.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started.
        #[expect(unsafe_code, reason = "Mesa reads this from the environment alone")]
        unsafe {
            env::set_var("NODEVICE_SELECT", "1");
        }
    }
    carom::cli::run()
}
