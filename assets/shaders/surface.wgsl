// Every solid in the game. Lighting is worked out per vertex, since the models are flat shaded;
// at low quality a fragment adds only its pattern, which a software renderer can afford.

#import bevy_pbr::{
    mesh_functions,
    mesh_view_bindings::view,
    view_transformations::{position_world_to_clip, position_world_to_view},
}
#ifdef LIT
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

const LAMPS: u32 = 8u;

struct Atmosphere {
    zenith: vec3<f32>,
    fog_start: f32,
    horizon: vec3<f32>,
    fog_end: f32,
    // Toward the moon, which is the key light.
    moon: vec3<f32>,
    lamp_count: u32,
    // Position and reach, then colour.
    lamps: array<vec4<f32>, 16>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> atmosphere: Atmosphere;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    // Alpha is glow: 0 is lit, 1 is its own colour, and more than that blooms.
    @location(5) paint: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
#ifndef PLAIN
    // The pattern's coordinates and its strength, which fades in fog.
    @location(1) pattern: vec3<f32>,
#endif
#ifdef LIT
    @location(2) world: vec3<f32>,
    @location(3) @interpolate(flat) normal: vec3<f32>,
    // What direct light has to work on.
    @location(4) albedo: vec3<f32>,
#endif
}

fn moonlight(normal: vec3<f32>) -> vec3<f32> {
    return vec3(0.86, 0.82, 0.76) * max(dot(normal, atmosphere.moon), 0.0);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let model = mesh_functions::get_world_from_local(in.instance);
    let world = (model * vec4(in.position, 1.0)).xyz;
    let normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
    let flash = f32(mesh_functions::get_tag(in.instance)) / 255.0;

    var out: Fragment;
    out.clip = position_world_to_clip(world);

    // Fog is the colour of the sky behind it, and the sky itself is a sheet lost in fog.
    let height = clamp(out.clip.y / max(out.clip.w, 0.01), -1.0, 1.0);
    let band = 1.0 - smoothstep(0.0, 1.25, abs(height + 0.1));
    let sky = mix(atmosphere.zenith, atmosphere.horizon, max(band, 0.3 - height * 0.3));
    let fog = smoothstep(atmosphere.fog_start, atmosphere.fog_end, distance(world, view.world_position));

    let paint = mix(in.paint, vec4(1.0, 0.95, 0.85, 1.0), flash);
    let albedo = paint.rgb * max(1.0 - paint.a, 0.0) * (1.0 - fog);
    let ambient = mix(vec3(0.2, 0.22, 0.34), vec3(0.46, 0.5, 0.62), normal.y * 0.5 + 0.5);
#ifdef LIT
    out.colour = albedo * ambient + paint.rgb * paint.a * (1.0 - fog) + sky * fog;
    out.world = world;
    out.normal = normal;
    out.albedo = albedo;
#else
    out.colour = albedo * (ambient + moonlight(normal)) + paint.rgb * min(paint.a, 1.0) * (1.0 - fog) + sky * fog;
#endif
#ifndef PLAIN
    out.pattern = vec3(in.uv, (1.0 - fog) * (1.0 - flash));
#endif
    return out;
}

#ifndef PLAIN
// The factor by which the pattern darkens a surface.
fn pattern(at: vec3<f32>) -> f32 {
    let blur = fwidth(at.xy) + 1e-4;
#ifdef TILES
    // Tiles are one unit wide. `wave` is the signed distance to the nearest joint.
    let wave = abs(fract(at.xy * 0.5 - 0.25) * 2.0 - 1.0) - 0.5;
    let side = clamp(wave / blur, vec2(-1.0), vec2(1.0));
    let joint = clamp((0.014 - abs(wave)) / blur + 0.5, vec2(0.0), min(vec2(1.0), 0.03 / blur));
    return 1.0 - at.z * (0.1 - 0.1 * side.x * side.y + 0.42 * max(joint.x, joint.y));
#else
    // Stripes run across x, as strongly as y says.
    let stripe = clamp((abs(fract(at.x) - 0.5) - 0.3) / blur.x + 0.5, 0.0, 1.0);
    return 1.0 - at.z * at.y * 0.9 * stripe;
#endif
}
#endif

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifdef LIT
    let depth = position_world_to_view(in.world).z;
    var light = moonlight(in.normal) * fetch_directional_shadow(0u, vec4(in.world, 1.0), in.normal, depth, in.clip.xy);
    for (var lamp = 0u; lamp < min(atmosphere.lamp_count, LAMPS); lamp++) {
        let place = atmosphere.lamps[2u * lamp];
        let toward = place.xyz - in.world;
        let near = max(1.0 - length(toward) / place.w, 0.0);
        let facing = max(dot(in.normal, normalize(toward)) * 0.7 + 0.3, 0.0);
        light += atmosphere.lamps[2u * lamp + 1u].rgb * near * near * facing;
    }
    colour += in.albedo * light;
#endif
#ifndef PLAIN
    colour *= pattern(in.pattern);
#endif
    return vec4(colour, 1.0);
}
