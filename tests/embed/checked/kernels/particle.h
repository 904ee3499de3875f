typedef struct { float mass; } Particle;
