package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testing.Needs;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderedRunsTest {

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void feedsOneWorkspacesOutputsToTheOtherAndTearsBothDownInReverse(boolean real) {
        String[] arguments =
                real ? new String[] {"--terraform", Needs.program("terraform").toString()} : new String[0];
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed, true);

        int exit = Commands.of(new OrderedRuns()).setOut(out).setErr(out).execute(arguments);

        assertThat(exit).as(printed.toString()).isZero();
        assertThat(printed.toString())
                .containsSubsequence(
                        "Applying network -> app",
                        "join_token = [secret]",
                        "app outputs: [runs_in = \"10.1.0.0/16\"]",
                        "Destroying",
                        "[app]",
                        "[network]",
                        "Deleted workspace app",
                        "Deleted workspace network")
                .doesNotContain("s3cr3t");
    }
}
