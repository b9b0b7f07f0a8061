//! Detects the graphics adapter, and turns Bevy's start-up panics into readable errors.

use std::{env, panic};

use bevy::{prelude::Resource, render::settings::WgpuSettings, tasks::block_on};
use wgpu::{Backends, DeviceType, RequestAdapterError};

use crate::{Fault, panics};

/// The kind of graphics adapter in use.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Adapter {
    Gpu,
    Software,
    /// Any adapter behind OpenGL. It supports only the low quality.
    OpenGl,
}

/// The back ends that Bevy may choose among: all but OpenGL, less any that `WGPU_BACKEND` leaves out.
pub(crate) fn allowed_backends() -> Backends {
    Backends::from_env().unwrap_or(Backends::all()) - Backends::GL
}

/// The adapter that Bevy is going to choose.
pub(crate) fn detect() -> Result<Adapter, Fault> {
    let error = match device_type(allowed_backends()) {
        Ok(DeviceType::Cpu) => return Ok(Adapter::Software),
        Ok(_) => return Ok(Adapter::Gpu),
        Err(error) => error,
    };
    let allows_gl = Backends::from_env().is_none_or(|asked| asked.contains(Backends::GL));
    if allows_gl && device_type(Backends::GL).is_ok() {
        return Ok(Adapter::OpenGl);
    }
    let advice = "install a Vulkan or OpenGL driver (mesa-vulkan-drivers draws without a GPU), \
                  or use `carom sim`";
    Err(Fault::new("no graphics adapter", format!("{advice}. {error}")))
}

fn device_type(backends: Backends) -> Result<DeviceType, RequestAdapterError> {
    let settings = WgpuSettings::default();
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = backends;
    descriptor.flags = settings.instance_flags;
    let options = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..Default::default()
    };
    let adapter = block_on(wgpu::Instance::new(descriptor).request_adapter(&options))?;
    Ok(adapter.get_info().device_type)
}

/// Runs `start`, which connects to the display and the GPU. Bevy reports a failure by panicking.
pub(crate) fn catch_startup_panic<T>(start: impl FnOnce() -> T) -> Result<T, Fault> {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panics::catch(start);
    panic::set_hook(previous_hook);
    started.map_err(|message| startup_fault(&message))
}

fn startup_fault(panic: &str) -> Fault {
    let no_display = |why: String| {
        let advice = "start the game from a desktop, or use `carom sim` or `carom shot`";
        Fault::new("no display", format!("{why}; {advice}"))
    };
    let named = |variable| format!("{variable}={}", env::var(variable).unwrap_or_default());
    // These are winit's words for its errors, which Bevy prints with `Debug`.
    if panic.contains("nor DISPLAY is set") {
        no_display("neither DISPLAY nor WAYLAND_DISPLAY is set".into())
    } else if panic.contains("XOpenDisplayFailed") {
        no_display(format!("no X server accepts a connection at {}", named("DISPLAY")))
    } else if panic.contains("NoCompositor") {
        no_display(format!("no compositor answers at {}", named("WAYLAND_DISPLAY")))
    } else {
        Fault::new("cannot start", panic.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_that_is_not_the_display_keeps_its_own_cause() {
        let fault = startup_fault("Library libxkbcommon-x11.so\n could not be loaded.");
        assert_eq!(
            fault.to_string(),
            "cannot start: Library libxkbcommon-x11.so could not be loaded."
        );
    }
}
