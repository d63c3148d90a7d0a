package dev.waybill.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.InvalidInputException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowsTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    @ParameterizedTest
    @CsvSource({"resource, configure, 1", "resource, delete, 2", "promise, configure, 3", "promise, delete, 4"})
    void runsOnlyThePipelineOfTheWorkflow(String type, String action, int expected) {
        List<Integer> ran = new ArrayList<>();
        Workflows.Builder workflows = Workflows.builder()
                .resourceConfigure(sdk -> ran.add(1))
                .resourceDelete(sdk -> ran.add(2))
                .promiseConfigure(sdk -> ran.add(3))
                .promiseDelete(sdk -> ran.add(4));

        assertThat(execute(workflows, type, action)).isZero();
        assertThat(ran).containsExactly(expected);
        assertThat(errors.size()).isZero();
    }

    @Test
    void aWorkflowWithNoPipelineFails() {
        assertThat(execute(Workflows.builder().resourceDelete(sdk -> {}), "resource", "configure"))
                .isOne();
        assertThat(errors.toString(UTF_8)).contains("'configure'", "[resource delete]");
    }

    @Test
    void aFailureIsOneLine() {
        Pipeline failing = sdk -> {
            throw new InvalidInputException("two\nlines");
        };

        assertThat(execute(Workflows.builder().resourceDelete(failing), "resource", "delete"))
                .isOne();
        assertThat(errors.toString(UTF_8).lines()).containsExactly("Error: two\\nlines");
    }

    @Test
    void aBugSaysWhereInTheUsersCodeItIs() {
        Pipeline buggy = sdk -> sdk.writeRetryAfter(Duration.parse("soon" + sdk.promiseName()), "");

        assertThat(execute(Workflows.builder().resourceDelete(buggy), "resource", "delete"))
                .isOne();
        assertThat(errors.toString(UTF_8)).hasLineCount(1).contains("DateTimeParseException", "WorkflowsTest.java:");
    }

    private int execute(Workflows.Builder workflows, String type, String action) {
        KratixSdk sdk = KratixSdk.builder()
                .environment(Map.of("KRATIX_WORKFLOW_TYPE", type, "KRATIX_WORKFLOW_ACTION", action))
                .build();
        return workflows.build().execute(sdk, new PrintStream(errors, true, UTF_8));
    }
}
