package dev.teckel.internal.files.read.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LikenessTest {
  private static final String SALES = "id,shop,sold\n1,Ulm,2024-01-31\n2,Kiel,2024-02-01\n";

  @Test
  void aTableIsKnownByItsHeaderOrItsRows() {
    assertThat(
            List.of(
                "id,shop,sold\n",
                "\"Sold\";\"ID\";\"Shop\";\"note\"\r\n",
                "Export of March\n\nid\tshop\tsold\n",
                "3,\"Halle, Saale\",2024-03-01\n"))
        .allMatch(other -> Likeness.ofCsv(SALES, other, true));
    assertThat(Likeness.ofCsv("Sales\n\n" + SALES, SALES, true)).isTrue();
    assertThat(Likeness.ofCsv("Ann,Ulm\n", "Bo,Kiel\n", false)).isTrue();
    assertThat(Likeness.ofCsv("email\na@x.org\nb@x.org\n", "email\nc@x.org\n", true)).isTrue();
    assertThat(Likeness.ofCsv("id,n\nx,y\nz,w\n", "id,n\nq,r\n", true)).isTrue();
  }

  @Test
  void notesAndOtherTablesAreNotLikeIt() {
    assertThat(
            List.of(
                "",
                "Sales by id, by shop, and by day.\n",
                "code,town,state\nU,Ulm,BW\n",
                "120\n",
                "{\"id\":1,\"shop\":2,\"sold\":3}"))
        .noneMatch(other -> Likeness.ofCsv(SALES, other, true));
    assertThat(Likeness.ofCsv("Ann,Ulm\n", "Names, and towns\n", false)).isFalse();
  }

  @Test
  void jsonIsKnownByItsKeys() {
    String model = "{\"id\":1,\"shop\":\"Ulm\"}\n";
    assertThat(Likeness.ofJson(model, "[\n {\"shop\" : \"Kiel\", \"id\": 2, \"n\": 3}")).isTrue();
    assertThat(Likeness.ofJson(model, "{\"files\":1,\"rows\":2,\"id\":3}")).isFalse();
    assertThat(Likeness.ofJson(model, "Each line is as " + model)).isFalse();
  }
}
