#import bevy_ui::ui_vertex_output::UiVertexOutput

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@fragment
fn fragment(node: UiVertexOutput) -> @location(0) vec4<f32> {
    let colour = textureSample(picture, picture_sampler, node.uv);
    return vec4(colour.rgb * colour.a, 1.0);
}
