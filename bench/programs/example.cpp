// The twin of examples/example.ndy, for comparing compile times.
#include <iostream>
#include <string>
#include <vector>

struct Signal {
  std::string name;
  std::vector<float> samples;
  Signal(std::string name, std::vector<float> samples) : name(std::move(name)), samples(std::move(samples)) {}
  Signal(const Signal &other) : name(other.name), samples(other.samples) { std::cout << "copy " << name << "\n"; }
  ~Signal() { std::cout << "drop " << name << "\n"; }
};

static float energy(Signal signal) {
  float total = 0;
  for (float sample : signal.samples) total += sample * sample;
  return total;
}

static void amplify(Signal &signal, float gain) {
  for (float &sample : signal.samples) sample *= gain;
}

int main() {
  Signal voice("voice", {1, 2, 3});
  const Signal noise("noise", {0.5, 0.5, 0.5});
  std::cout << "energy " << energy(voice) << "\n";
  amplify(voice, 2);
  for (size_t i = 0; i < 3; i++) std::cout << voice.samples[i] + noise.samples[i] << " ";
  std::cout << "\ndone\n";
}
