export const analyse = (i: unknown) => i;
