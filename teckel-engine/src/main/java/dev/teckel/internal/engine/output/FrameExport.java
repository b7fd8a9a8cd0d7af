package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.connector.Export;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A frame, as a connector sees it. */
record FrameExport<F>(Backend<F> backend, F frame, OutputSource output) implements Export {
  @Override
  public StructType schema() {
    return Export.asWritten(backend.schema(frame));
  }

  @Override
  public Export select(List<Export.Column> columns) {
    StructType written = schema();
    List<Fit.Column> arranged = new ArrayList<>();
    for (Export.Column column : columns) {
      DataType own = written.fields().get(written.names().indexOf(column.source())).type();
      arranged.add(
          new Fit.Column(
              column.source(),
              column.name(),
              Optional.of(column.type()).filter(type -> !type.equals(own))));
    }
    return new FrameExport<>(
        backend, Fitting.arrange(backend, output.origin(), frame, arranged), output);
  }

  @Override
  public OptionalLong write(String format, Path path, Map<String, String> options) {
    return backend.stage(
        frame,
        new OutputSource(
            output.origin(), format, path.toString(), WriteMode.ERROR, options, output.metadata()));
  }
}
