//! The entry point of the `carom` binary.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // Without a Wayland session, Mesa's device-select Vulkan layer only prints errors.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started.
        #[expect(unsafe_code, reason = "Mesa reads this from the environment alone")]
        unsafe {
            env::set_var("NODEVICE_SELECT", "1");
        }
    }
    carom::cli::run()
}
