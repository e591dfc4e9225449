#include <stdio.h>

int main(void)
{
    return puts("soaktop " SOAKTOP_VERSION) < 0;
}
