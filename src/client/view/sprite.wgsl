// The shader for all sprites: billboards, decals, lines and blob shadows. Colour has premultiplied
// alpha, so one pass draws both additive sprites (alpha 0) and alpha-blended ones.

#import bevy_pbr::view_transformations::position_world_to_clip

struct Vertex {
    @location(0) world: vec3<f32>,
    // The rim is at length 1.
    @location(2) uv: vec2<f32>,
    // From `SpriteStyle::shape`. x: inner radius, y: edge sharpness, z: quadratic falloff, w:
    // sphere shading.
    @location(4) shape: vec4<f32>,
    // The colour, with premultiplied alpha.
    @location(5) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) shape: vec4<f32>,
    @location(2) colour: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let shade = 1.0 + in.shape.w * dot(in.uv, vec2(-0.3, 0.6));
    return Fragment(position_world_to_clip(in.world), in.uv, in.shape, vec4(in.colour.rgb * shade, in.colour.a));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let radius = length(in.uv);
    let cover = saturate(min(1.0 - radius, radius - in.shape.x) * in.shape.y);
    return in.colour * cover * mix(1.0, cover, in.shape.z);
}
