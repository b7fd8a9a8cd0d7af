package dev.teckel.internal.files.read.json;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeenKeysTest {
  @ParameterizedTest
  @CsvSource({
    "amuont, amount, true",
    "adress, address, true",
    "user_id, userId, true",
    "id, _id, true",
    "updated_at, created_at, false",
    "address2, address1, false",
    "address2, address, false",
    "max_price, min_price, false",
    "y, x, false"
  })
  void aSlipIsToldFromAnotherField(String declared, String key, boolean slip) {
    assertThat(SeenKeys.isMuchLike(declared, key)).isEqualTo(slip);
  }
}
