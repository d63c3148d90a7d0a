package dev.waybill.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.DestinationSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what a finished pipeline left in its output and metadata directories. */
final class PipelineOutput {
    private PipelineOutput() {}

    static Grouping read(Path output, Path metadata) {
        // A mistyped metadata path would otherwise mean "no selectors", and send the work to any destination.
        if (!Files.isDirectory(metadata)) {
            throw new InvalidInputException(
                    metadata + " is not a directory. Name the pipeline's metadata directory, even if it is empty.");
        }
        refuseIfSuspended(metadata.resolve("workflow-control.yaml"));
        Path selectorsFile = metadata.resolve("destination-selectors.yaml");
        List<DestinationSelector> selectors =
                Files.notExists(selectorsFile) ? List.of() : DestinationSelector.readAll(selectorsFile);
        Set<String> directories = selectors.stream()
                .map(DestinationSelector::directory)
                .filter(directory -> directory.indexOf('\0') < 0 && Files.isDirectory(output.resolve(directory)))
                .collect(Collectors.toUnmodifiableSet());
        return new Grouping(FileSet.read(output), directories, selectors, selectorsFile.toString());
    }

    /** A suspended pipeline's output is unfinished: delivering it would delete whatever it has not written yet. */
    private static void refuseIfSuspended(Path controlFile) {
        if (Files.notExists(controlFile)) {
            return;
        }
        Value control = Yaml.standard().read(controlFile);
        boolean suspended = control.find("suspend").map(Value::asBoolean).orElse(false);
        boolean retrying =
                !control.find("retryAfter").map(Value::asString).orElse("").isEmpty();
        if (suspended || retrying) {
            throw new InvalidInputException(controlFile
                    + " suspends the workflow, so there is no work yet. Run the pipeline again until it finishes.");
        }
    }
}
