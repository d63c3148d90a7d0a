package example;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.flow.FlowService;
import dev.waybill.flow.RequestStatus;
import dev.waybill.pipeline.Resource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

@SpringBootApplication
@RestController
@RequestMapping("/databases")
public class Databases {
    private final FlowService service;

    Databases(FlowService service) {
        this.service = service;
    }

    public static void main(String[] args) {
        SpringApplication.run(Databases.class, args);
    }

    @PutMapping("/{name}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    RequestStatus submit(@PathVariable String name, @RequestBody Value spec) {
        return service.submit("database", Resource.of("default", name, spec));
    }

    @GetMapping("/{name}")
    ResponseEntity<RequestStatus> read(@PathVariable String name) {
        return ResponseEntity.of(service.status("database", "default", name));
    }

    @DeleteMapping("/{name}")
    ResponseEntity<Void> delete(@PathVariable String name) {
        return ResponseEntity.status(service.delete("database", "default", name) ? 202 : 404)
                .build();
    }

    @ExceptionHandler
    ProblemDetail refuse(InvalidInputException problem) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, problem.getMessage());
    }
}
