package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that stand between the engine and Terraform, and have something of their own to say. */
class CliWrapperTest {
    @TempDir
    Path root;

    private CliFixture cli;

    @BeforeEach
    void writeModule() {
        cli = new CliFixture(root, "terraform").write("main.tf", GREETER);
    }

    private CliUnit.Builder behind(String wrapper) {
        Path program = cli.script("wrapper", "real='" + Needs.program("terraform") + "'\n" + wrapper);
        return cli.unit(cli.engine().binary(program.toString()).build());
    }

    /** As the wrapper of the setup-terraform action does. */
    @Test
    void aWrapperMayRepeatTheOutputAfterIt() {
        CliUnit.Builder unit = behind("""
                echo "[command]$real $*"
                said=$("$real" "$@"); code=$?
                printf '%s\\n\\n::set-output name=stdout::' "$said"; printf %s "$said" | tr '\\n' ' '; echo
                [ $code = 2 ] || exit $code
                """);

        assertThat(unit.build().run(APPLY).outputs().get("greeting").text()).isEqualTo("hello world");

        unit.backend(Backend.local(root.resolve("moved.tfstate"))).onBackendChange(BackendChange.COPY_STATE);
        assertThat(unit.build().outputs().names()).containsExactly("greeting");
    }

    @Test
    void aHiddenFailureNeverLeadsToAnApplyOnAnotherState() {
        CliUnit.Builder unit = behind("""
                case "$1 $2" in
                  'workspace select' | 'state push') echo 'The backend said no' ;;
                  *) "$real" "$@" 2>&1 | cat ;;
                esac
                """);
        unit.build().run(APPLY);
        String state = CliFixture.read(cli.state);

        unit.backend(Backend.local(root.resolve("moved.tfstate"))).onBackendChange(BackendChange.COPY_STATE);
        assertThatThrownBy(() -> unit.build().run(APPLY)).hasMessageContainingAll("state push", "wrapper");

        unit.backend(Backend.local(cli.state)).workspace("staging").variable("name", "staging");
        assertThatThrownBy(() -> unit.build().run(APPLY)).hasMessageContainingAll("workspace select", "wrapper");
        assertThat(CliFixture.read(cli.state)).isEqualTo(state);
    }
}
