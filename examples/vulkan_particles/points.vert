#version 450
layout(location = 0) in vec4 particle; // its place, and its first place
layout(location = 0) out vec3 light;

void main() {
    gl_Position = vec4(particle.xy, 0, 1);
    gl_PointSize = 1;
    light = mix(vec3(0.9, 0.45, 0.1), vec3(0.1, 0.45, 0.9), smoothstep(0.25, 0.75, abs(particle.z)));
}
