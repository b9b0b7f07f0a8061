// Every glow, puff, ring, shadow and mark. Colour is premultiplied, so one pass can both add light
// (alpha 0) and cover what is behind.

#import bevy_pbr::view_transformations::position_world_to_clip

struct Vertex {
    @location(0) world: vec3<f32>,
    // The radius of its hole, how sharp its edges are, and how much its fade is squared.
    @location(1) form: vec3<f32>,
    // The rim is at length 1.
    @location(2) uv: vec2<f32>,
    @location(5) ink: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) form: vec3<f32>,
    @location(2) @interpolate(flat) ink: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    return Fragment(position_world_to_clip(in.world), in.uv, in.form, in.ink);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let radius = length(in.uv);
    let cover = saturate(min(1.0 - radius, radius - in.form.x) * in.form.y);
    return in.ink * cover * mix(1.0, cover, in.form.z);
}
