// Runs the generated model once, keeping each variable's daily value in memory, and prints only the very last.

#include "sde.h"

enum { VARIABLES = 600, DAYS = 61152 / 24 + 1 };

int main(void) {
  double *outputs = malloc(sizeof(double) * VARIABLES * DAYS);
  if (outputs == NULL) return 1;
  runModel(NULL, outputs);
  printf("%.17g\n", outputs[VARIABLES * DAYS - 1]);
  return 0;
}
