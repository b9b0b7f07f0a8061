// The shader for all solid meshes. Lighting is per vertex, since the models are flat shaded. At low
// quality the fragment shader adds only the pattern, which a software renderer can afford.

#import bevy_pbr::{
    mesh_functions,
    mesh_view_bindings::view,
    view_transformations::{position_world_to_clip, position_world_to_view},
}
#ifdef LIT
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

// Must match `MAX_POINT_LIGHTS` in material.rs.
const MAX_POINT_LIGHTS: u32 = 8u;

struct Atmosphere {
    zenith: vec3<f32>,
    fog_start: f32,
    horizon: vec3<f32>,
    fog_end: f32,
    // Toward the moon, which is the key light.
    moon: vec3<f32>,
    light_count: u32,
    // The colour of the glow along the horizon.
    glow: vec3<f32>,
    exposure: f32,
    // Height above the horizon is the dot product of this with (screen y, sine of elevation, 1).
    altitude: vec3<f32>,
    // Two entries for each point light: position and range, then colour.
    lights: array<vec4<f32>, 16>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> atmosphere: Atmosphere;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    // The vertex colour. Alpha is emission: 0 is matte, 1 is unlit, and more than that blooms.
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
    // The colour that direct light multiplies, with fog and exposure applied.
    @location(4) albedo: vec3<f32>,
#endif
}

fn moonlight(normal: vec3<f32>) -> vec3<f32> {
    return vec3(0.86, 0.82, 0.76) * max(dot(normal, atmosphere.moon), 0.0);
}

fn sky_colour(clip: vec4<f32>, view_ray: vec3<f32>) -> vec3<f32> {
    let on_screen = clamp(clip.y / max(clip.w, 0.01), -1.0, 1.0);
    let altitude = dot(atmosphere.altitude, vec3(on_screen, normalize(view_ray).y, 1.0));
    let band = 1.0 - smoothstep(0.0, 1.1, abs(altitude));
    let low = 1.0 / (1.0 + 30.0 * altitude * altitude);
    return mix(atmosphere.zenith, atmosphere.horizon, max(band, min(-altitude, 0.5))) + atmosphere.glow * low * band;
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let model = mesh_functions::get_world_from_local(in.instance);
    let world = (model * vec4(in.position, 1.0)).xyz;
    let normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
    let flash = f32(mesh_functions::get_tag(in.instance)) / 255.0;

    var out: Fragment;
    out.clip = position_world_to_clip(world);

    // Fog takes the colour of the sky behind it, and the sky itself is a fully fogged quad.
    let view_ray = world - view.world_position;
#ifdef CELESTIAL
    let paint = vec4(in.paint.rgb, 1.0);
    let fog = 1.0 - in.paint.a;
#else
    let paint = mix(in.paint, vec4(1.0, 0.95, 0.85, 1.0), flash);
    let fog = smoothstep(atmosphere.fog_start, atmosphere.fog_end, length(view_ray));
#endif
    let haze = sky_colour(out.clip, view_ray) * fog * atmosphere.exposure;
    let visibility = (1.0 - fog) * atmosphere.exposure;

    let albedo = paint.rgb * max(1.0 - paint.a, 0.0) * visibility;
    let ambient = mix(vec3(0.2, 0.22, 0.34), vec3(0.46, 0.5, 0.62), normal.y * 0.5 + 0.5);
#ifdef LIT
    out.colour = albedo * ambient + paint.rgb * paint.a * visibility + haze;
    out.world = world;
    out.normal = normal;
    out.albedo = albedo;
#else
    out.colour = albedo * (ambient + moonlight(normal)) + paint.rgb * min(paint.a, 1.0) * visibility + haze;
#endif
#ifndef PLAIN
    out.pattern = vec3(in.uv, visibility * (1.0 - flash));
#endif
    return out;
}

#ifndef PLAIN
fn patterned(colour: vec3<f32>, at: vec3<f32>) -> vec3<f32> {
    // The reciprocal of a pixel's size in UV units, for antialiasing.
    let sharp = 1.0 / (fwidth(at.xy) + 1e-4);
#ifdef TILES
    // Tiles are one unit wide, chequered, and bevelled toward the moon.
    let wave = abs(fract(at.xy * 0.5 - 0.25) * 2.0 - 1.0) - 0.5;
    let side = clamp(wave * sharp, vec2(-1.0), vec2(1.0));
    let joint = clamp((0.014 - abs(wave)) * sharp + 0.5, vec2(0.0), min(vec2(1.0), 0.03 * sharp));
    let lip = fract(at.xy * vec2(1.0, -1.0));
    let bevel = clamp((0.05 - lip) * sharp + 0.5, vec2(0.0), min(vec2(1.0), 0.03 * sharp)) * saturate(lip * sharp);
    let shade = 0.1 - 0.1 * side.x * side.y + 0.5 * max(joint.x, joint.y) - 0.24 * max(bevel.x, bevel.y);
    return colour * (1.0 - at.z * shade);
#else ifdef WINDOWS
    let pane = saturate((vec2(0.3, 0.22) - abs(fract(at.xy) - 0.5)) * sharp + 0.5);
    let room = floor(at.xy);
    let hash = fract(dot(room, vec2(0.7549, 0.5698)) * (room.x * 0.31 + room.y * 0.73 + 1.0));
    let lamp = vec3(0.5, 0.34, 0.17) * saturate(hash - 0.68) + colour * 0.4;
    return colour + lamp * pane.x * pane.y * at.z;
#else
    // The stripes alternate along u, and v is their strength.
    let stripe = saturate((abs(fract(at.x) - 0.5) - 0.3) * sharp.x + 0.5);
    return colour * (1.0 - at.z * at.y * 0.9 * stripe);
#endif
}
#endif

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifdef LIT
    let depth = position_world_to_view(in.world).z;
    var light = moonlight(in.normal) * fetch_directional_shadow(0u, vec4(in.world, 1.0), in.normal, depth, in.clip.xy);
    for (var index = 0u; index < min(atmosphere.light_count, MAX_POINT_LIGHTS); index++) {
        let place = atmosphere.lights[2u * index];
        let toward = place.xyz - in.world;
        let near = max(1.0 - length(toward) / place.w, 0.0);
        let facing = max(dot(in.normal, normalize(toward)) * 0.7 + 0.3, 0.0);
        light += atmosphere.lights[2u * index + 1u].rgb * near * near * facing;
    }
    colour += in.albedo * light;
#endif
#ifndef PLAIN
    colour = patterned(colour, in.pattern);
#endif
    return vec4(colour, 1.0);
}
