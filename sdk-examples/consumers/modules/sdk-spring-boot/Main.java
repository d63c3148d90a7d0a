package example;

import dev.waybill.spring.WaybillAutoConfiguration;
import dev.waybill.tfe.TfeClient;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

public final class Main {
    public static void main(String[] args) {
        try (ConfigurableApplicationContext application = SpringApplication.run(
                WaybillAutoConfiguration.class,
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn",
                "--waybill.tfe.address=https://tfe.invalid",
                "--waybill.tfe.token=unused")) {
            assert application.getBeansOfType(TfeClient.class).size() == 1;
        }
    }
}
