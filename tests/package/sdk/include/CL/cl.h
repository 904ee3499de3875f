// Stands for the header of an SDK that is not the system's.
int from_the_sdk(void);
